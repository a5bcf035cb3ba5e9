# ContextClaim, Table III: prompted models. Llama 3 and Mistral run here in 4 bits, and not through
# Ollama as in the paper, since `chat` names one endpoint and GPT-4o's summaries need it.
extends: contextclaim-table2-decoders
set:
  detector.max_tokens: 4096
  detector.quantize: false
grid:
  model:
    llama:
      detector.kind: causal
      detector.model: meta-llama/Meta-Llama-3-8B-Instruct
      detector.quantize: true
    mistral:
      detector.kind: causal
      detector.model: mistralai/Mistral-7B-Instruct-v0.2
      detector.quantize: true
    gpt4o: {detector.kind: chat, detector.model: gpt-4o}
  shots:
    zero: {}
    few: {detector.shots: {checkable: 1, not_checkable: 2}}
  detector.seed: [42]
paper:
  ct22 / llama / alone / zero: {test: {accuracy: 0.6016, F1: 0.7487}}
  ct22 / llama / alone / few: {test: {accuracy: 0.7131, F1: 0.7978}}
  ct22 / llama / gpt4o / zero: {test: {accuracy: 0.6215, F1: 0.7583}}
  ct22 / llama / gpt4o / few: {test: {accuracy: 0.6853, F1: 0.7859}}
  ct22 / llama / mistral / zero: {test: {accuracy: 0.6255, F1: 0.7602}}
  ct22 / llama / mistral / few: {test: {accuracy: 0.6733, F1: 0.7807}}
  ct22 / mistral / alone / zero: {test: {accuracy: 0.6773, F1: 0.7828}}
  ct22 / mistral / alone / few: {test: {accuracy: 0.6375, F1: 0.7649}}
  ct22 / mistral / gpt4o / zero: {test: {accuracy: 0.6534, F1: 0.7704}}
  ct22 / mistral / gpt4o / few: {test: {accuracy: 0.7052, F1: 0.7836}}
  ct22 / mistral / mistral / zero: {test: {accuracy: 0.6534, F1: 0.7704}}
  ct22 / mistral / mistral / few: {test: {accuracy: 0.6932, F1: 0.7831}}
  ct22 / gpt4o / alone / zero: {test: {accuracy: 0.7251, F1: 0.7988}}
  ct22 / gpt4o / alone / few: {test: {accuracy: 0.7928, F1: 0.8194}}
  ct22 / gpt4o / gpt4o / zero: {test: {accuracy: 0.7410, F1: 0.8094}}
  ct22 / gpt4o / gpt4o / few: {test: {accuracy: 0.7928, F1: 0.8182}}
  ct22 / gpt4o / mistral / zero: {test: {accuracy: 0.7450, F1: 0.8118}}
  ct22 / gpt4o / mistral / few: {test: {accuracy: 0.7769, F1: 0.8069}}
  policlaim / llama / alone / zero: {test: {accuracy: 0.6924, F1: 0.7971}}
  policlaim / llama / alone / few: {test: {accuracy: 0.7255, F1: 0.8042}}
  policlaim / llama / gpt4o / zero: {test: {accuracy: 0.7096, F1: 0.8023}}
  policlaim / llama / gpt4o / few: {test: {accuracy: 0.7426, F1: 0.8187}}
  policlaim / llama / mistral / zero: {test: {accuracy: 0.7181, F1: 0.8087}}
  policlaim / llama / mistral / few: {test: {accuracy: 0.7451, F1: 0.8074}}
  policlaim / mistral / alone / zero: {test: {accuracy: 0.7966, F1: 0.8428}}
  policlaim / mistral / alone / few: {test: {accuracy: 0.7108, F1: 0.8121}}
  policlaim / mistral / gpt4o / zero: {test: {accuracy: 0.7843, F1: 0.8412}}
  policlaim / mistral / gpt4o / few: {test: {accuracy: 0.7635, F1: 0.8275}}
  policlaim / mistral / mistral / zero: {test: {accuracy: 0.7904, F1: 0.8450}}
  policlaim / mistral / mistral / few: {test: {accuracy: 0.7439, F1: 0.8045}}
  policlaim / gpt4o / alone / zero: {test: {accuracy: 0.7623, F1: 0.7760}}
  policlaim / gpt4o / alone / few: {test: {accuracy: 0.6728, F1: 0.6555}}
  policlaim / gpt4o / gpt4o / zero: {test: {accuracy: 0.7782, F1: 0.7946}}
  policlaim / gpt4o / gpt4o / few: {test: {accuracy: 0.6520, F1: 0.6253}}
  policlaim / gpt4o / mistral / zero: {test: {accuracy: 0.7782, F1: 0.7964}}
  policlaim / gpt4o / mistral / few: {test: {accuracy: 0.6507, F1: 0.6245}}
