# ContextClaim, Table VIII: Table III without the line that says what to answer when in doubt.
# The paper gives differences, which are added to the F1 of its Table III here.
extends: contextclaim-table3
set:
  detector.when_in_doubt: null
grid:
  context:
    gpt4o: {summary.method: chat, summary.model: gpt-4o}
    mistral: {summary.method: causal, summary.model: mistralai/Mistral-7B-Instruct-v0.2}
paper:
  ct22 / llama / gpt4o / zero: {test: {F1: 0.7796}}
  ct22 / llama / mistral / zero: {test: {F1: 0.7796}}
  ct22 / mistral / gpt4o / zero: {test: {F1: 0.7824}}
  ct22 / mistral / mistral / zero: {test: {F1: 0.7880}}
  ct22 / gpt4o / gpt4o / zero: {test: {F1: 0.8061}}
  ct22 / gpt4o / mistral / zero: {test: {F1: 0.8210}}
  ct22 / llama / gpt4o / few: {test: {F1: 0.7396}}
  ct22 / llama / mistral / few: {test: {F1: 0.7636}}
  ct22 / mistral / gpt4o / few: {test: {F1: 0.7633}}
  ct22 / mistral / mistral / few: {test: {F1: 0.7929}}
  ct22 / gpt4o / gpt4o / few: {test: {F1: 0.8059}}
  ct22 / gpt4o / mistral / few: {test: {F1: 0.8114}}
  policlaim / llama / gpt4o / zero: {test: {F1: 0.7787}}
  policlaim / llama / mistral / zero: {test: {F1: 0.7856}}
  policlaim / mistral / gpt4o / zero: {test: {F1: 0.8266}}
  policlaim / mistral / mistral / zero: {test: {F1: 0.8309}}
  policlaim / gpt4o / gpt4o / zero: {test: {F1: 0.7629}}
  policlaim / gpt4o / mistral / zero: {test: {F1: 0.7640}}
  policlaim / llama / gpt4o / few: {test: {F1: 0.7450}}
  policlaim / llama / mistral / few: {test: {F1: 0.7856}}
  policlaim / mistral / gpt4o / few: {test: {F1: 0.8244}}
  policlaim / mistral / mistral / few: {test: {F1: 0.7911}}
  policlaim / gpt4o / gpt4o / few: {test: {F1: 0.6217}}
  policlaim / gpt4o / mistral / few: {test: {F1: 0.6237}}
