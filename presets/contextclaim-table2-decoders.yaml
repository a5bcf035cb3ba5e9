# ContextClaim, Table II: Llama 3 and Mistral with QLoRA, with the settings of Table X.
extends: contextclaim-table2-encoders
set:
  detector.kind: causal_lora
  detector.when_in_doubt: checkable
  detector.max_tokens: 2048
  detector.quantize: true
  detector.epochs: 3
  detector.schedule: cosine_with_restarts
  detector.weight_decay: 0.001
  detector.dropout: 0.1
  detector.lora.rank: 64
  detector.lora.alpha: 16
  detector.lora.train_head: false
grid:
  model:
    llama:
      detector.model: meta-llama/Meta-Llama-3-8B-Instruct
      detector.batch_size: 16
      detector.accumulation: 2
      detector.warmup: 0.1
      detector.learning_rate: 1.0e-5
      detector.lora.modules: [q_proj, v_proj, o_proj]
    mistral:
      detector.model: mistralai/Mistral-7B-Instruct-v0.2
      detector.batch_size: 8
      detector.accumulation: 4
      detector.warmup: 0.05
      detector.learning_rate: 3.0e-4
      detector.optimizer: paged_adamw_8bit
      detector.lora.modules: [q_proj, v_proj]
  context:
    alone:
      entities.model: null
      entities.lexicon: null
      summary.method: none
      detector.prompt: src/claimseek/classifiers/prompts/checkability_alone.txt
    gpt4o: {summary.method: chat, summary.model: gpt-4o}
    mistral: {summary.method: causal, summary.model: mistralai/Mistral-7B-Instruct-v0.2}
  detector.seed: [42, 123, 456]
paper:
  ct22 / llama / alone: {test: {accuracy: 0.6295, F1: 0.7320}}
  ct22 / llama / gpt4o: {test: {accuracy: 0.6295, F1: 0.7533}}
  ct22 / llama / mistral: {test: {accuracy: 0.6321, F1: 0.7572}}
  ct22 / mistral / alone: {test: {accuracy: 0.6056, F1: 0.7437}}
  ct22 / mistral / gpt4o: {test: {accuracy: 0.7264, F1: 0.7819}}
  ct22 / mistral / mistral: {test: {accuracy: 0.6866, F1: 0.7478}}
  policlaim / llama / alone: {test: {accuracy: 0.6912, F1: 0.7750}}
  policlaim / llama / gpt4o: {test: {accuracy: 0.7251, F1: 0.8011}}
  policlaim / llama / mistral: {test: {accuracy: 0.7202, F1: 0.7974}}
  policlaim / mistral / alone: {test: {accuracy: 0.8440, F1: 0.8805}}
  policlaim / mistral / gpt4o: {test: {accuracy: 0.8092, F1: 0.8543}}
  policlaim / mistral / mistral: {test: {accuracy: 0.8080, F1: 0.8515}}
