"""Sends requests to a built site's engine under Node, as its pages do."""

import json
from fractions import Fraction

from oddsbook.display.numbers import decimal, percent
from tests.node import run_node

LATE = ["chart", "lateTables", "lateLinks", "lateFacts"]
SCRIPT = """
    import { readFileSync } from "node:fs";
    import { lowestTerms } from "./engine/counting/integers.js";

    function load(name) {
      let table;
      const script = readFileSync(`${site}/data/${name}.js`, "utf-8");
      Function("oddsbookData", "window", script)((_, value) => (table = value), {});
      return table;
    }

    let hear;
    const port = {
      postMessage(sent) {
        if (sent.needs) queueMicrotask(() => port.onmessage({ data: { data: sent.needs, value: load(sent.needs) } }));
        else hear(structuredClone(sent));
      },
    };
    load("engine")(port);

    const found = [];
    for (const request of requests) {
      const sent = [];
      await new Promise((finish) => {
        hear = (reply) => (reply.done ? finish() : sent.push(reply));
        port.onmessage({ data: { job: { request, late } } });
      });
      const whole = {};
      for (const { answer, part, value, refusal, fault } of sent) {
        if (fault) throw new Error(`${JSON.stringify(request)}: ${fault}`);
        Object.assign(whole, answer, part && { [part]: value });
        if (refusal) Object.assign(whole, refusal.help, { refused: refusal.message });
      }
      found.push({ ...whole, exact: whole.exact && lowestTerms(whole.exact) });
    }
    console.log(JSON.stringify(found, (_, value) => (typeof value === "bigint" ? String(value) : value)));
"""


def replies(site, kind, every_args, late=()):
    """Each is an answer with its late parts, or has the key "refused" and the refusal's help."""
    given = {"site": str(site), "requests": [{"kind": kind, "args": args} for args in every_args], "late": late}
    return run_node(f"const {{ site, requests, late }} = {json.dumps(given)};{SCRIPT}")


def answers(site, questions, late=()):
    return replies(site, "question", [{"typed": typed} for typed in questions], late)


def assert_figures(site, expected):
    """`expected` has each question's exact chance or mean."""
    for (question, exact), answer in zip(expected.items(), answers(site, expected), strict=True):
        assert "refused" not in answer, (question, answer)
        assert Fraction(answer["exact"]) == exact, question
        assert answer["figure"] in (decimal(exact), percent(exact)), question
