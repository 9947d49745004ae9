import re

import pytest

from tests.classify.evaluation.helpers import EXAMPLES, LEXICON
from tnorm.classify import evaluate, write_report


def test_report_is_escaped_and_self_contained(tmp_path):
    write_report(evaluate(EXAMPLES, LEXICON), tmp_path / "a.html", title="<b>")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert not re.search(r"<script|<b>|src=|href=|url\(", page)
    assert '&lt;script&gt;alert(1)&lt;/script&gt; <mark class="negative">kötü</mark> &amp; $body' in page
    assert "<td>guzel</td><td>güzel</td><td>1</td>" in page
    assert "<td>masa</td><td>1</td>" in page
    assert page.count("<svg") == 2


@pytest.mark.parametrize(
    ("examples", "chart_count"), [([], 0), ([("güzel", None)], 1), ([("güzel", "positive")], 2)]
)
def test_report_omits_charts_without_data(tmp_path, examples, chart_count):
    write_report(evaluate(examples, LEXICON), tmp_path / "a.html")
    assert (tmp_path / "a.html").read_text("utf-8").count("<svg") == chart_count
