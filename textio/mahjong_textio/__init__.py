"""Private: text in and out, as the `mcr`, `rulepack` and `mjai-bot` commands all need it."""
