"""An anydice block in a content page."""

from tests.project import read_csv

POOLS = """# Pools

## Hits

```anydice
function: hits in ROLL:s { result: ROLL >= 5 }
loop N over {1..3} { output [hits in N d6] named "<b>[N] dice" }
output {} named "nothing"
```

## One roll

```AnyDice
output d2
```

```anydice
function: an example with nothing to show { }
```
"""


def test_a_block_becomes_a_chart_tables_and_csvs(built):
    built.write("pools.md", POOLS)
    built.build()
    page = built.page("pools.html")
    assert page.count('class="chart-block"') == 2
    assert "<b>" not in page and "&lt;b&gt;2 dice" in page
    assert "nothing to show for &#34;nothing&#34;" in page
    assert '<code class="language-anydice">function: an example' in page
    assert 'lookup.html#q=output%20d2"' in page
    assert read_csv(built.out / "pools.hits-summary.csv")[3][:2] == ["<b>3 dice", "1"]
    assert read_csv(built.out / "pools.one-roll-chance-of-each-total.csv") == [
        ["output", "total", "ways", "exactly", "at_least", "at_most"],
        ["d2", "1", "1", "0.5", "1", "0.5"],
        ["d2", "2", "1", "0.5", "0.5", "1"],
    ]


def test_many_outputs_go_down_the_page(built):
    built.write("grid.md", '```anydice\nloop N over {1..225} { output d4 + N / 50 named "at [N]" }\n```')
    built.build()
    assert built.page("grid.html").count('<th scope="row">at 225</th>') == 2
    assert len(read_csv(built.out / "grid.chance-of-each-total.csv")) == 1 + 225 * 4


def test_a_fault_has_its_file_line_and_column(built):
    built.write("a.md", "---\ntitle: A\n---\n\n```anydice\nX: 1\noutput X +\n```\n")
    assert "a.md: line 7, column 11: " in built.problems()
    built.edit("a.md", "X +", "X + Y")
    assert "a.md: line 7, column 12: " in built.problems()
