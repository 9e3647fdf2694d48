"""A screenshot is told apart from other unreadable input, and gets advice that fits it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

ADVICE = "Copy its text, as most phones can, and paste that."
PICTURES = {
    "png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "jpeg": b"\xff\xd8\xff\xe0\0\x10JFIF\0\1",
    "heic": b"\0\0\0\x18ftypheic\0\0\0\0",
    "webp": b"RIFF\x24\x0a\0\0WEBPVP8 ",
}


@pytest.mark.parametrize("kind", PICTURES)
def test_an_uploaded_picture(stranger, kind):
    data = PICTURES[kind] + bytes(range(256))
    for path, name in (("/verify/audit/", "file"), ("/verify/", "q")):
        file = SimpleUploadedFile("bets", data, f"image/{kind}")
        errors = stranger.client.post(path, {name: file, "format": "json"}).json()["errors"]
        assert ADVICE in errors[name]


@pytest.mark.parametrize(
    "text",
    [
        *(data.decode(errors="replace") for data in PICTURES.values()),
        "data:image/png;base64," + "A" * 100_000,
        "Screenshot 2026-03-01 at 10.15.02.png",
        "\ufffc",
    ],
    ids=lambda text: ascii(text[:10]),
)
def test_what_a_picture_leaves_in_the_box(stranger, text):
    page = stranger.post("/verify/", {"q": text})
    assert page.status == 400
    assert ADVICE in page.read("#error_q")
