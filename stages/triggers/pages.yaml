# Written by the pipeline: see docs/pipeline.md.
trigger: artifacts/params_checked.txt
