"""What `restore` and `strip` share: text streams from each input, through a rewrite, to an output.

`pipeline` runs the rewrite, `outputs` holds the places it can go, and `command` joins the two.
"""
