"""A peer's way from claims and pages to evidence, with its defaults. It imports none of our code.

Run as `peers.py NAME MODEL CLAIMS`. It prints each claim's chunks, best first, as JSON Lines.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

Search = Callable[[str, str], list[str]]

_CHUNKS = 20


def langchain(model: str) -> Search:
    """A search with LangChain's SemanticChunker and FAISS store."""
    from langchain_community.vectorstores import FAISS
    from langchain_experimental.text_splitter import SemanticChunker
    from langchain_huggingface import HuggingFaceEmbeddings

    embeddings = HuggingFaceEmbeddings(
        model_name=model, encode_kwargs={"normalize_embeddings": True}
    )
    chunker = SemanticChunker(embeddings)

    def search(claim: str, page: str) -> list[str]:
        store = FAISS.from_texts(chunker.split_text(page), embeddings)
        return [found.page_content for found in store.similarity_search(claim, _CHUNKS)]

    return search


def chonkie(model: str) -> Search:
    """A search with Chonkie's SemanticChunker and a flat FAISS index."""
    import faiss
    import numpy as np
    from chonkie import SemanticChunker, SentenceTransformerEmbeddings

    embeddings = SentenceTransformerEmbeddings(model)
    chunker = SemanticChunker(embeddings)

    def search(claim: str, page: str) -> list[str]:
        chunks = [chunk.text for chunk in chunker.chunk(page)]
        vectors = np.array(embeddings.embed_batch([claim, *chunks]), np.float32)
        faiss.normalize_L2(vectors)
        index = faiss.IndexFlatIP(vectors.shape[1])
        index.add(vectors[1:])
        return [chunks[row] for row in index.search(vectors[:1], _CHUNKS)[1][0] if row >= 0]

    return search


if __name__ == "__main__":
    name, model, claims = sys.argv[1:]
    peer = {"LangChain": langchain, "Chonkie": chonkie}[name](model)
    for row in map(json.loads, Path(claims).read_bytes().splitlines()):
        sys.stdout.write(json.dumps(peer(row["claim"], row["passages"][0])) + "\n")
