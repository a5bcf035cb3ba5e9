"""Replies from a local causal model, decoded greedily and cached."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

from claimseek.models.chat_frame import chat_frame
from claimseek.models.hub import locate
from claimseek.models.replies import Reply
from claimseek.models.runtime import Runtime
from claimseek.models.tokenizer import Tokenizer
from claimseek.records import Failure
from claimseek.storage.cache import Cache, as_json, blockwise

_PROMPTS_PER_SAVE = 32
_EMPTY = Failure(reason="the reply is empty")


class LocalWriter:
    """Generates replies with a local model, which is loaded only when the cache lacks one."""

    def __init__(self, model: str, runtime: Runtime) -> None:
        self._checkpoint = locate(model)
        self._tokenizer = Tokenizer(self._checkpoint)
        self._runtime = runtime

    def reply(self, prompts: Sequence[str], reply_tokens: int) -> list[Reply | Failure]:
        """One outcome for each prompt, in order."""
        cache = Cache(
            "replies",
            model=self._checkpoint.revision,
            precision=self._runtime.precision,
            tokens=reply_tokens,
        )
        compute = blockwise(partial(self._compute, reply_tokens=reply_tokens), _PROMPTS_PER_SAVE)
        replies = cache.get_or_compute(prompts, compute, as_json(Reply))
        return [_EMPTY if isinstance(each, Reply) and not each.text else each for each in replies]

    def _compute(self, prompts: list[str], reply_tokens: int) -> list[Reply | Failure]:
        opening, closing = chat_frame(self._tokenizer, cue="Reply:")
        inputs = [(*opening, *self._tokenizer.ids(prompt), *closing) for prompt in prompts]
        room = self._tokenizer.window(self._model.config) - reply_tokens
        fitting = [ids for ids in inputs if len(ids) <= room]
        replies = self._runtime.map(partial(self._generate, reply_tokens), fitting, len, "Writing")
        done = dict(zip(fitting, replies, strict=True))
        too_long = Failure(reason=f"the prompt is too long for {self._checkpoint.name}")
        return [done.get(ids, too_long) for ids in inputs]

    def _generate(self, reply_tokens: int, batch: list[tuple[int, ...]]) -> list[Reply | Failure]:
        from transformers import GenerationConfig

        padding, backend = self._tokenizer.padding, self._tokenizer.backend
        named = self._model.generation_config.eos_token_id
        ends = {backend.eos_token_id, *(named if isinstance(named, list) else [named])} - {None}
        config = GenerationConfig(  # type: ignore[no-untyped-call]
            max_new_tokens=reply_tokens,
            # Whatever is left unset here would come from the checkpoint's own defaults.
            do_sample=False,
            num_beams=1,
            repetition_penalty=1.0,
            no_repeat_ngram_size=0,
            eos_token_id=sorted(ends),
            pad_token_id=padding,
        )
        inputs = self._runtime.padded(batch, padding, left=True)
        rows = self._model.generate(**inputs, generation_config=config)
        replies: list[Reply | Failure] = []
        for row in rows[:, inputs["input_ids"].shape[1] :].tolist():
            end = next((at for at, token in enumerate(row) if token in ends), None)
            text = backend.decode(row[:end], skip_special_tokens=True)
            # Some chat templates open the reasoning, and a reply that is cut off never closes it.
            is_reasoning = backend.decode(batch[0][-8:]).rstrip().endswith("<think>")
            reply = Reply(text="<think>" * is_reasoning + text, is_cut_off=end is None)
            replies.append(reply if reply.text else _EMPTY)
        return replies

    @cached_property
    def _model(self) -> Any:
        from transformers import AutoModelForCausalLM

        return self._runtime.load(AutoModelForCausalLM, self._checkpoint)
