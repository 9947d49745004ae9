"""The subcommands of `tnorm`. Each parses its options, calls the library and prints the result.

Imports that `normalize` does not need are lazy, to keep its start-up time short.
"""

import os
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import typer
from typer import Argument, Option
from typer.core import TyperCommand, TyperGroup, TyperOption

from tnorm.classify.learning.model_registry import Method, Model, WordModel
from tnorm.normalize import MAX_WORD, Normalizer, data_version
from tnorm.normalize.errors import InputError
from tnorm.normalize.files import atomic_write, read_words
from tnorm.normalize.files.annotate import Task, annotate
from tnorm.normalize.files.atomic import STDOUT, validate_output_path
from tnorm.normalize.files.formats import DELIMITED_EXTENSIONS, HTML_EXTENSIONS, validate_extension
from tnorm.normalize.files.text import get_display_name
from tnorm.normalize.normalizer import Case
from tnorm.normalize.tasks import Repair, TransformText, format_json
from tnorm.normalize.util.progress import enable_progress
from tnorm.normalize.util.terminal import format_records, format_table, is_color_enabled
lazy import tnorm.classify.tune as tuning
lazy from tnorm.classify import Classifier, Lexicon, evaluate, read_entries, train, write_report
lazy from tnorm.classify.induce import Translations, induce, read_seeds
lazy from tnorm.classify.labelled import Example, parse_labels, read_labelled
lazy from tnorm.classify.tasks import Classify
lazy from tnorm.normalize import scoring
lazy from tnorm.variants import Noise, variants, variants_regex


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Reject a repeated option that takes one value. Typer would ignore all but the last."""
        _, _, parameters = self.make_parser(ctx).parse_args(args=list(args))
        for parameter, count in Counter(parameters).items():
            takes_one_value = isinstance(parameter, TyperOption) and not (
                parameter.multiple or parameter.is_flag
            )
            if count > 1 and takes_one_value and not ctx.resilient_parsing:
                ctx.fail(f"{parameter.opts[0]} takes one value, but was given {count} times")
        return super().parse_args(ctx, args)


class _CommandGroup(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Default to `normalize`, unless the first argument is a command or a top-level option."""
        top_level_names = {*self.commands, *(name for option in self.get_params(ctx) for name in option.opts)}
        # `resilient_parsing` is set during shell completion, which must be able to list the commands.
        is_explicit = args[0] in top_level_names if args else ctx.resilient_parsing
        return super().parse_args(ctx, args if is_explicit else ["normalize", *args])

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        """Complete the first argument as a command, a top-level option or an option of `normalize`."""
        items = super().shell_complete(ctx, incomplete) + self.commands["normalize"].shell_complete(
            ctx, incomplete
        )
        return list({item.value: item for item in items}.values())

    def invoke(self, ctx: Any) -> Any:
        """Exit with status 0 if the reader closes the pipe, as `head` does. Typer would exit with 1."""
        with suppress(BrokenPipeError):
            return super().invoke(ctx)


app = typer.Typer(
    cls=_CommandGroup,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
)


def _decode_argument(argument: str) -> str:
    """Decode as UTF-8 the bytes that Python stores as surrogate escapes under an ASCII locale."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def _create_text_option(help: str, metavar: str = "NAME", *names: str) -> Any:
    return Option(*names, help=help, metavar=metavar, parser=_decode_argument)


def _create_fraction_option(help: str) -> Any:
    return Option(min=0, max=1, metavar="P", help=help)


def _create_count_option(help: str, minimum: int = 1) -> Any:
    return Option(min=minimum, metavar="N", help=help)


def _create_file_option(help: str, *names: str) -> Any:
    # `readable=False` turns off typer's check, so that tnorm's readers report an unreadable file.
    return Option(*names, help=help, metavar="FILE", readable=False)


# The arguments and options that several commands share.
InputFilesArgument = Annotated[
    list[Path] | None,
    Argument(metavar="[FILE]...", readable=False, help="Text or tables. Default, or -: standard input."),
]
LabelledFilesArgument = Annotated[
    list[Path], Argument(metavar="FILE...", readable=False, help="Tables with a label and a text column.")
]
_COLUMN_HELP = "The text column: a name, a number from 1, or a path such as review.body."
ColumnOption = Annotated[str | None, _create_text_option(_COLUMN_HELP)]
ColumnsOption = Annotated[
    list[str] | None, _create_text_option(f"{_COLUMN_HELP} May be repeated.", "NAME", "--column")
]
HeaderRowOption = Annotated[
    int | None,
    Option(min=0, max=10_000, metavar="N", help="The header's row number, or 0 for no header."),
]
SheetOption = Annotated[str | None, _create_text_option("Read only this sheet of a workbook.")]
OutputOption = Annotated[
    Path | None, _create_file_option("The output file. Its extension selects the format.", "--output", "-o")
]
OutputLexiconOption = Annotated[Path, _create_file_option("The lexicon to write.", "--output", "-o")]
EncodingOption = Annotated[str | None, _create_text_option("The input encoding, such as windows-1254.")]
JobsOption = Annotated[
    int, Option("--jobs", "-j", min=1, max=256, metavar="N", help="The number of worker processes.")
]
ExplainOption = Annotated[bool, Option("--explain", help="Add the edits or the evidence as JSON.")]
JsonOption = Annotated[bool, Option("--json", help="Print JSON.")]
CaseOption = Annotated[Case, Option(help="Keep the input's case, restore standard case, or use lower case.")]
NumbersOption = Annotated[bool, Option("--numbers", help="Write numbers as words.")]
RootsOption = Annotated[bool, Option("--roots", help="Write each word as its root, with _NEG for negation.")]
WordsOption = Annotated[
    list[Path] | None,
    _create_file_option(
        "A word list: `word` to protect, `word<TAB>replacement` to replace. May be repeated."
    ),
]
MinConfidenceOption = Annotated[
    float, _create_fraction_option("Apply only edits with this confidence or more.")
]
LexiconOption = Annotated[Path | None, _create_file_option("Use this lexicon instead of the bundled one.")]
NeutralOption = Annotated[bool, Option("--neutral", help="Allow the label neutral.")]
LabelColumnOption = Annotated[str | None, _create_text_option("The label or rating column.")]
LabelsOption = Annotated[
    str | None, _create_text_option("A label mapping, such as 0=negative,1=neutral,2=positive.", "PAIRS")
]
ScaleOption = Annotated[int | None, _create_count_option("The labels are ratings out of N.", minimum=2)]
SeedOption = Annotated[int, Option(min=0, max=2**32 - 1, metavar="N", help="The random seed.")]


class _Input(NamedTuple):
    """The input files, and the options that say how to read them."""

    files: list[Path] | None
    encoding: str | None
    header_row: int | None
    sheet: str | None

    @property
    def paths(self) -> list[str]:
        return [str(file) for file in self.files or ()]


def _print_version(is_requested: bool) -> None:
    if is_requested:
        _print_result(f"tnorm {scoring.get_code_version()} (data {data_version()})")
        raise typer.Exit


@app.callback()
def parse_global_options(
    version: Annotated[
        bool,
        Option("--version", callback=_print_version, is_eager=True, help="Show the code and data versions."),
    ] = False,
) -> None:
    """Normalize Turkish as people type it, and classify its sentiment.

    Without a command, tnorm runs `normalize`. For --case, --numbers, --roots, --words, --explain, --column
    and its other options, see `tnorm normalize --help`.

    \b
    Examples:
      echo "film cok quzel olmus" | tnorm
      tnorm reviews.csv --column yorum -o normalized.csv
      echo "her film güzeldir" | tnorm classify
      tnorm eval reviews.tsv
    """


@app.command("normalize", cls=_Command)
def run_normalize(
    files: InputFilesArgument = None,
    case: CaseOption = "keep",
    numbers: NumbersOption = False,
    roots: RootsOption = False,
    words: WordsOption = None,
    min_confidence: MinConfidenceOption = 0.0,
    explain: ExplainOption = False,
    columns: ColumnsOption = None,
    output: OutputOption = None,
    encoding: EncodingOption = None,
    header_row: HeaderRowOption = None,
    sheet: SheetOption = None,
    jobs: JobsOption = 1,
) -> None:
    """Normalize lines of text, or a column of a table.

    \b
    Examples:
      echo "film cok quzel olmus" | tnorm
      tnorm tweets.txt --case restore --numbers
      tnorm reviews.xlsx --column yorum -o normalized.xlsx
    """
    validate_output_path(output or STDOUT, words or ())
    normalizer = _create_normalizer(case, numbers, roots, words, min_confidence)
    use_color = not output and is_color_enabled()
    _run_filter(
        Repair(normalizer, explain, use_color),
        _Input(files, encoding, header_row, sheet),
        output,
        columns,
        jobs,
    )


@app.command("classify", cls=_Command)
def run_classify(
    files: InputFilesArgument = None,
    lexicon: LexiconOption = None,
    raw: Annotated[
        bool, Option("--raw", help="Match words exactly, without normalization, roots or negation.")
    ] = False,
    neutral: NeutralOption = False,
    explain: ExplainOption = False,
    columns: ColumnsOption = None,
    output: OutputOption = None,
    encoding: EncodingOption = None,
    header_row: HeaderRowOption = None,
    sheet: SheetOption = None,
    jobs: JobsOption = 1,
) -> None:
    """Label each text, with the probability that it is positive.

    \b
    Examples:
      echo "her film güzeldir" | tnorm classify
      tnorm classify reviews.csv --column yorum --neutral -o labelled.csv
    """
    validate_output_path(output or STDOUT, [lexicon])
    classifier = Classifier(lexicon, raw=raw, neutral=neutral)
    use_color = not output and is_color_enabled()
    _run_filter(
        Classify(classifier, explain, use_color),
        _Input(files, encoding, header_row, sheet),
        output,
        columns,
        jobs,
    )


@app.command("train", cls=_Command)
def run_train(
    files: LabelledFilesArgument,
    output: OutputLexiconOption,
    method: Annotated[
        Literal["fitted", "counts", "paper"],
        Option(help="Fitted weights, class counts, or class counts for adjectives and adverbs only."),
    ] = "fitted",
    start: Annotated[
        str | None, _create_file_option("Adapt this lexicon. `shipped` selects the bundled one.")
    ] = None,
    features: Annotated[
        Path | None, _create_file_option("Use only these entries, as written by `tune --select`.")
    ] = None,
    column: ColumnOption = None,
    label_column: LabelColumnOption = None,
    labels: LabelsOption = None,
    scale: ScaleOption = None,
    encoding: EncodingOption = None,
    header_row: HeaderRowOption = None,
    sheet: SheetOption = None,
) -> None:
    """Train a lexicon on labelled text.

    \b
    Examples:
      tnorm train reviews.tsv -o mine.tsv
      tnorm train shop.xlsx --column yorum --label-column puan --start shipped -o shop.tsv
    """
    validate_extension(output, "a lexicon", DELIMITED_EXTENSIONS)
    validate_output_path(output, [*files, features, None if start == "shipped" else start])
    source = _Input(files, encoding, header_row, sheet)
    with enable_progress():
        examples = _read_examples(source, column, label_column, labels, scale, require_labels=True)
        initial_lexicon = Lexicon.shipped() if start == "shipped" else Lexicon.read(start) if start else None
        lexicon = train(examples, method, initial_lexicon, read_entries(features) if features else None)
    lexicon.write(str(output))
    labelled_count = sum(example.label is not None for example in examples)
    print_message(f"{output}: {len(lexicon):,} entries from {labelled_count:,} labelled texts")


@app.command("eval", cls=_Command)
def run_eval(
    files: LabelledFilesArgument,
    lexicon: LexiconOption = None,
    neutral: NeutralOption = False,
    as_json: JsonOption = False,
    report: Annotated[
        Path | None, _create_file_option("Also write an HTML report with charts and sample errors.")
    ] = None,
    column: ColumnOption = None,
    label_column: LabelColumnOption = None,
    labels: LabelsOption = None,
    scale: ScaleOption = None,
    encoding: EncodingOption = None,
    header_row: HeaderRowOption = None,
    sheet: SheetOption = None,
) -> None:
    """Measure the unassigned rate and accuracy, stage by stage.

    For unlabelled text, only the unassigned rates are reported.

    \b
    Examples:
      tnorm eval reviews.tsv
      tnorm eval reviews.tsv --lexicon mine.tsv --report report.html
    """
    if report:
        validate_output_path(report, [*files, lexicon])
        validate_extension(report, "a report", HTML_EXTENSIONS)
    source = _Input(files, encoding, header_row, sheet)
    label_columns: dict[str, str] = {}
    with enable_progress():
        examples = _read_examples(
            source, column, label_column, labels, scale, on_label_column=label_columns.__setitem__
        )
        evaluation = evaluate(examples, lexicon, neutral)
        if report:
            title = _decode_argument(", ".join(file.name for file in files))
            write_report(evaluation, str(report), title=title)
    for table_name, column_name in label_columns.items():
        print_message(f"{table_name}: the labels are from the column {column_name!r}")
    _print_result(format_json(evaluation.as_dict()) if as_json else format_table(evaluation.table()))


@app.command("score", cls=_Command)
def run_score(
    gold: Annotated[Path, Argument(readable=False, help="A .norm file: `input<TAB>correct` for each token.")],
    case: CaseOption = "keep",
    numbers: NumbersOption = False,
    roots: RootsOption = False,
    words: WordsOption = None,
    min_confidence: MinConfidenceOption = 0.0,
    as_json: JsonOption = False,
    encoding: EncodingOption = None,
) -> None:
    """Measure the normalizer's error reduction rate on a gold file.

    \b
    Example:
      tnorm score tweets.norm --case restore
    """
    normalizer = _create_normalizer(case, numbers, roots, words, min_confidence)
    options = {
        "numbers": numbers,
        "roots": roots,
        "words": words and ",".join(path.name for path in words),
        "confidence": min_confidence,
    }
    enabled_options = {name: value for name, value in options.items() if value}
    settings = {"data": data_version(), "case": case, **enabled_options}
    with enable_progress():
        result = scoring.score(scoring.read_gold(gold, encoding), normalizer, settings)
    if as_json:
        _print_result(format_json(result.as_dict()))
    else:
        records = [{"": "caseless", **result.caseless._asdict()}, {"": "cased", **result.cased._asdict()}]
        _print_result(f"{format_records(records, decimals=2)}\n{result.signature}")


@app.command("induce", cls=_Command)
def run_induce(
    files: Annotated[
        list[Path], Argument(metavar="CORPUS...", readable=False, help="Text or labelled tables.")
    ],
    output: OutputLexiconOption,
    seeds: Annotated[
        Path | None, _create_file_option("A table of words and labels. Default: the bundled lexicon.")
    ] = None,
    candidates: Annotated[
        Path | None, _create_file_option("The words to classify. Default: adjectives and adverbs.")
    ] = None,
    min_count: Annotated[int, _create_count_option("The minimum corpus frequency of a candidate.")] = 3,
    dictionary: Annotated[
        Path | None, _create_file_option("Turkish words and their English translations.")
    ] = None,
    english: Annotated[
        list[Path] | None, _create_file_option("An English polarity lexicon. May be repeated.")
    ] = None,
    model: Annotated[WordModel, Option(help="The classifier for the candidates.")] = "logistic",
    two_step: Annotated[bool, Option("--two-step", help="Classify subjectivity, then polarity.")] = False,
    column: ColumnOption = None,
    label_column: LabelColumnOption = None,
    labels: LabelsOption = None,
    scale: ScaleOption = None,
    encoding: EncodingOption = None,
    header_row: HeaderRowOption = None,
    sheet: SheetOption = None,
) -> None:
    """Induce a lexicon for a new domain from a corpus and seed words.

    \b
    Examples:
      tnorm induce hotels.txt --seeds seeds.tsv -o hotels.tsv
      tnorm classify new.txt --lexicon hotels.tsv
    """
    if bool(dictionary) != bool(english):
        raise InputError("--dictionary and --english must be given together")
    validate_extension(output, "a lexicon", DELIMITED_EXTENSIONS)
    validate_output_path(output, [*files, seeds, candidates, dictionary, *(english or ())])
    source = _Input(files, encoding, header_row, sheet)
    with enable_progress():
        lexicon = induce(
            _read_examples(source, column, label_column, labels, scale),
            read_seeds(seeds) if seeds else None,
            candidates=read_entries(candidates) if candidates else None,
            min_count=min_count,
            translations=Translations.read(dictionary, english) if dictionary and english else None,
            model=model,
            two_step=two_step,
        )
    lexicon.write(str(output))
    note_counts = Counter(entry.note for entry in lexicon.entries.values())
    summary = ", ".join(f"{count:,} {note}" for note, count in note_counts.most_common())
    print_message(f"{output}: {len(lexicon):,} entries ({summary})")


@app.command("tune", cls=_Command)
def run_tune(
    files: LabelledFilesArgument,
    model: Annotated[Model, Option(help="The classifier to evaluate with.")] = "bayes",
    top_k: Annotated[int, _create_count_option("Use the N most frequent words as features.")] = 5000,
    folds: Annotated[int, _create_count_option("The number of cross-validation folds.", minimum=2)] = 5,
    select: Annotated[Method | None, Option(help="Select features, and skip the preprocessing grid.")] = None,
    share: Annotated[
        float, _create_fraction_option("With --select, the fraction of features to keep.")
    ] = 0.5,
    output: Annotated[
        Path | None, _create_file_option("With --select, the feature list to write.", "--output", "-o")
    ] = None,
    neutral: NeutralOption = False,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
    column: ColumnOption = None,
    label_column: LabelColumnOption = None,
    labels: LabelsOption = None,
    scale: ScaleOption = None,
    encoding: EncodingOption = None,
    header_row: HeaderRowOption = None,
    sheet: SheetOption = None,
) -> None:
    """Find the best preprocessing or features for labelled text.

    \b
    Examples:
      tnorm tune reviews.tsv --model svm
      tnorm tune reviews.tsv --select sailfish -o features.txt
    """
    if output and not select:
        raise InputError("-o writes the selected features, so it requires --select")
    validate_extension(output or STDOUT, "a feature list", (".txt", *DELIMITED_EXTENSIONS))
    validate_output_path(output or STDOUT, files)
    source = _Input(files, encoding, header_row, sheet)
    with enable_progress():
        examples = _read_examples(source, column, label_column, labels, scale, require_labels=True)
        if select:
            selection = tuning.select(
                examples, select, share=share, model=model, top_k=top_k, neutral=neutral, seed=seed
            )
            records = [score._asdict() for score in selection.scores]
        else:
            trials = tuning.tune(examples, model=model, top_k=top_k, folds=folds, neutral=neutral, seed=seed)
            records = [trial.as_dict() for trial in trials]
    if output:
        selection.write(str(output))
    _print_result(format_json(records) if as_json else format_records(records, decimals=3))


@app.command("variants", cls=_Command)
def run_variants(
    words: Annotated[
        list[str], Argument(metavar="WORD...", parser=_decode_argument, help="Correctly spelled words.")
    ],
    limit: Annotated[int, _create_count_option("The number of spellings per word.")] = 100,
    regex: Annotated[bool, Option("--regex", help="Print one pattern for `grep -P`.")] = False,
) -> None:
    """List the spellings of a word, most probable first.

    \b
    Examples:
      tnorm variants güzel --limit 10
      grep -P "$(tnorm variants --regex güzel)" tweets.txt
    """
    if regex and (length := max(map(len, words))) > MAX_WORD:
        raise InputError(f"--regex takes words of up to {MAX_WORD} characters, got {length}")
    if regex:
        _print_result(variants_regex(words, limit))
    else:
        _print_result("\n".join(spelling for word in words for spelling in variants(word, limit)))


@app.command("noise", cls=_Command)
def run_noise(
    files: InputFilesArgument = None,
    rate: Annotated[float, _create_fraction_option("The fraction of words to misspell.")] = 0.3,
    seed: SeedOption = 0,
    columns: ColumnsOption = None,
    output: OutputOption = None,
    encoding: EncodingOption = None,
    header_row: HeaderRowOption = None,
    sheet: SheetOption = None,
    jobs: JobsOption = 1,
) -> None:
    """Add realistic misspellings to text, to create training data.

    \b
    Example:
      tnorm noise clean.txt --rate 0.5 --seed 1 -o noisy.txt
    """
    _run_filter(
        TransformText(Noise(rate, seed) if rate else str, "noisy"),
        _Input(files, encoding, header_row, sheet),
        output,
        columns,
        jobs,
    )


def _create_normalizer(
    case: Case, numbers: bool, roots: bool, word_paths: list[Path] | None, min_confidence: float
) -> Normalizer:
    words = [word for path in word_paths or () for word in read_words(path)]
    return Normalizer(case=case, numbers=numbers, roots=roots, words=words, min_confidence=min_confidence)


def _read_examples(
    source: _Input,
    column: str | None,
    label_column: str | None,
    labels: str | None,
    scale: int | None,
    require_labels: bool = False,
    on_label_column: Callable[[str, str], None] | None = None,
) -> list[Example]:
    """Read labelled texts. Raise `InputError` if there are no texts."""
    examples = read_labelled(
        source.paths,
        column=column,
        label_column=label_column,
        labels=parse_labels(labels) if labels else None,
        scale=scale,
        encoding=source.encoding,
        header_row=source.header_row,
        sheet=source.sheet,
        require_labels=require_labels or bool(labels or scale),
        on_label_column=on_label_column,
    )
    if not examples:
        raise InputError(f"{', '.join(map(get_display_name, source.paths))}: no texts to read")
    return examples


def _run_filter(
    task: Task, source: _Input, output: Path | None, columns: list[str] | None, jobs: int
) -> None:
    """Stream the files, or standard input, through `task` to `output`, or standard output."""
    if not source.files and os.isatty(0) and os.isatty(2):
        print_message("Reading from the terminal; press Ctrl-D to end the input. For help: tnorm --help")
    # A progress bar would overwrite results that are streaming to the same terminal.
    with enable_progress(output is not None or not os.isatty(1)):
        annotate(
            task,
            source.paths,
            str(output or STDOUT),
            column=columns,
            encoding=source.encoding,
            header_row=source.header_row,
            sheet=source.sheet,
            jobs=jobs,
        )


def _print_result(text: str) -> None:
    """Print `text` to stdout as UTF-8, with untranslated line terminators."""
    with atomic_write(STDOUT) as stream:
        stream.write(text + "\n")


def print_message(message: str) -> None:
    """Print `message` to stderr as one line."""
    print(" ".join(_decode_argument(message).splitlines()), file=sys.stderr)
