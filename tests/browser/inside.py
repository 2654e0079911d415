"""Reaching into the running app, to arrange a position or read what it stored."""

import ast
import json
import textwrap

from engine.records.progress import begin
from server.site.trees import Trees


def bundle_of(source):
    """As the module `sample`."""
    trees = Trees()
    modules = {"sample": {"tree": trees.written(ast.parse(source))}}
    return {"modules": modules, "kinds": trees.kinds, "words": trees.words}


def run_python(page, body, given=None):
    """Runs `body` in Brython as an async function of `given`, and returns its JSON result."""
    page.wait_for_function("() => window.__BRYTHON__?.imported['client.app']")
    source = (
        "from browser import window\n"
        "from client.platform.page import from_json, spawn, to_json\n"
        f"async def body(given):\n{textwrap.indent(textwrap.dedent(body), '    ')}\n"
        "async def main():\n"
        "    try:\n"
        "        window.answer(to_json([await body(from_json(window.given)), None]))\n"
        "    except Exception as error:\n"
        "        window.answer(to_json([None, repr(error)]))\n"
        "spawn(main())"
    )
    answer = page.evaluate(
        """([bundle, given]) => new Promise((answer) => {
          Object.assign(window, {answer, given});
          new Function(knockCompiler.compile("sample", bundle))();
        })""",
        [bundle_of(source), json.dumps(given)],
    )
    result, error = json.loads(answer)
    assert error is None
    return result


def entry_for(head, log):
    progress = begin(head)
    for action in log:
        progress = progress.advance(action, at_table=False)[0]
    return {"id": head["id"], "head": head, "summary": progress.summary, "position": len(log)}


def store_matches(page, matches):
    """Each head and log, as if it had been played on this device."""
    body = """
        from client.platform.storage.matches import append_actions
        for entry, log in given:
            assert await append_actions(entry, log)
    """
    run_python(page, body, [[entry_for(head, log), log] for head, log in matches])


def store_match(page, head, log):
    store_matches(page, [(head, log)])


def open_match(page, head, log):
    store_match(page, head, log)
    page.evaluate("id => { location.hash = '#/play/' + id }", head["id"])
    page.locator(".player").first.wait_for()


def stored_log(page, match_id=None):
    body = """
        from client.platform.storage.matches import load_match
        return await load_match(given)
    """
    return run_python(page, body, match_id)
