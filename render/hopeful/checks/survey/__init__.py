"""Does a rule die out from every start? The question in the caption of Figure 1."""
