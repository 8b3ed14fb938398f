"""An extractor program: one line of JSON in, one line of JSON out."""

import json
import re
import sys

NAME = r"(?P<name>[A-Z][a-z]+ [A-Z][a-z]+)"
COUNTRY = r"(?P<country>[A-Z][a-z]+)"
RULES = [
    (re.compile(f"Minister {NAME} of {COUNTRY}"), 0.9),
    (re.compile(f"{NAME}, who is tipped .*? minister .*? in {COUNTRY}"), 0.4),
]


def extract(text):
    """A call to a language model would go here."""
    return [
        {**match.groupdict(), "conf": conf, "snippet": match.group()}
        for rule, conf in RULES
        for match in rule.finditer(text)
    ]


for line in sys.stdin:
    question = json.loads(line)
    answer = {"id": question["id"], "tuples": extract(question["text"])}
    print(json.dumps(answer), flush=True)
