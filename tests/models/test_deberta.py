import pytest
import torch
import transformers as tf

from benchmarks.random_models import save_deberta
from claimseek.models.hub import locate


@pytest.mark.parametrize("tokens", [1, 40, 200, 600])
def test_skipping_unused_distances_changes_no_state(runtime, tmp_path, tokens):
    save_deberta(tmp_path, "cpu", tiny=True)
    ours = runtime.load(tf.AutoModel, locate(str(tmp_path)))
    plain = tf.AutoModel.from_pretrained(tmp_path, dtype=torch.float32)
    rows = []
    for model in (ours, plain):
        attention = model.encoder.layer[0].attention.self
        attention.key_proj.register_forward_pre_hook(lambda _, x: rows.append(x[0].shape[1]))
        attention.query_proj.weight.data *= 100  # Random weights would hardly heed a position.
    ids = torch.randint(4, 400, (2, tokens))
    torch.testing.assert_close(ours(ids).last_hidden_state, plain(ids).last_hidden_state)
    assert (rows[1] <= 2 * tokens, rows[3]) == (True, 512)
