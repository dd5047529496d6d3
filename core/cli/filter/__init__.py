"""What `restore` and `strip` share: text streams from each input, through a rewrite, to an output.

`inputs` finds the files, `pipeline` rewrites them as `parts`, and `outputs` and `in_place` write
those. `run` takes each input through them and reports on it; `command` sets that up.
"""
