"""The table of guards. Where two rules have the same trigger, the first that matches holds."""

from core.text.protected.rules import addresses, code, markup, names, openers, secrets

RULES = [*openers.RULES, *markup.RULES, *secrets.RULES, *addresses.RULES, *names.RULES, *code.RULES]
