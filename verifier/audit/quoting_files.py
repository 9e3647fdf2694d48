"""Parts of findings. A file reads the same in every language, so no page respells what it holds."""

from games.fair.messages import Message, phrase


def as_written(text: str) -> Message:
    return text if isinstance(text, Message) else phrase("{text!s}", text=text)


def about_a_file(text: str) -> str:
    """The same message, whose words follow the language and whose values stay as a file has them.

    Otherwise the advice on a cell of 1,975 would have its marks swapped on a Dutch page.
    """
    if not isinstance(text, Message):
        return as_written(text)
    values = {n: about_a_file(v) if isinstance(v, str) else v for n, v in text.values.items()}
    return text.copy(text, values)
