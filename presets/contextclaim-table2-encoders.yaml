# ContextClaim, Table II: BERT and RoBERTa, with the settings of Table IX. Those were tuned on CT22
# and reused for PoliClaim. The paper gives none for the claim alone, which takes GPT-4o's here.
targets: [score_detection]
set:
  lookup.source: wikipedia
  lookup.ranking: paper
  lookup.embedder: sentence-transformers/all-MiniLM-L6-v2
  summary.words: 150
grid:
  data:
    ct22:
      detection.reader: ct22
      detection.path: data/ct22
      detection.splits: [train, dev, test]
      entities.lexicon: {DISEASE: [covid-19, coronavirus, corona virus, sars-cov-2, covid]}
    policlaim: {detection.reader: policlaim, detection.path: data/policlaim}
  model:
    bert-alone:
      <<:
        - &bert
          detector.model: google-bert/bert-base-uncased
          detector.epochs: 8
          detector.batch_size: 20
          detector.dropout: 0.19
          detector.warmup: 0.14
          detector.learning_rate: 2.5e-5
        - &alone
          detector.kind: claim_only
          entities.model: null
          entities.lexicon: null
          summary.method: none
    bert-gpt4o:
      <<:
        - *bert
        - &gpt4o {summary.method: chat, summary.model: gpt-4o, detector.max_tokens: 256}
    bert-mistral:
      <<:
        - *bert
        - &mistral
          summary.method: causal
          summary.model: mistralai/Mistral-7B-Instruct-v0.2
          detector.max_tokens: 256
    roberta-alone:
      <<:
        - &roberta
          detector.model: FacebookAI/roberta-large
          detector.epochs: 8
          detector.batch_size: 32
          detector.dropout: 0.23
          detector.warmup: 0.15
          detector.learning_rate: 3.0e-5
        - *alone
    roberta-gpt4o: {<<: [*roberta, *gpt4o]}
    roberta-mistral:
      <<: [*roberta, *mistral]
      detector.epochs: 12
      detector.batch_size: 16
      detector.dropout: 0.15
      detector.learning_rate: 7.8e-6
  detector.seed: [42, 123, 456, 789, 1024]
paper:
  ct22 / bert-alone: {test: {accuracy: 0.6829, F1: 0.7645}}
  ct22 / bert-gpt4o: {test: {accuracy: 0.7020, F1: 0.7718}}
  ct22 / bert-mistral: {test: {accuracy: 0.6948, F1: 0.7689}}
  ct22 / roberta-alone: {test: {accuracy: 0.7084, F1: 0.7853}}
  ct22 / roberta-gpt4o: {test: {accuracy: 0.7195, F1: 0.7864}}
  ct22 / roberta-mistral: {test: {accuracy: 0.7363, F1: 0.7954}}
  policlaim / bert-alone: {test: {accuracy: 0.8277, F1: 0.8707}}
  policlaim / bert-gpt4o: {test: {accuracy: 0.8402, F1: 0.8794}}
  policlaim / bert-mistral: {test: {accuracy: 0.8409, F1: 0.8806}}
  policlaim / roberta-alone: {test: {accuracy: 0.8578, F1: 0.8942}}
  policlaim / roberta-gpt4o: {test: {accuracy: 0.8645, F1: 0.8971}}
  policlaim / roberta-mistral: {test: {accuracy: 0.8593, F1: 0.8930}}
