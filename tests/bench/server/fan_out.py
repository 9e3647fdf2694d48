"""A bare asyncio fan-out. Arguments: a port, a number of viewers, and a file of what to send when."""

import asyncio
import json
import sys
import time
from pathlib import Path

import uvloop


async def main(port, viewers, script):
    writers = []

    async def join(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writers.append(writer)
        writer.write(b'data: {"now":0,"whole":true}\n\n')

    await asyncio.start_server(join, "127.0.0.1", port, backlog=viewers)
    print("listening", flush=True)
    while len(writers) < viewers:
        await asyncio.sleep(0.1)
    began = time.time() + 1
    for offset, rest in script:
        await asyncio.sleep(began + offset - time.time())
        event = b'data: {"now":%d%s\n\n' % (time.time() * 1_000, rest.encode())
        for writer in writers:
            writer.write(event)
    await asyncio.sleep(1)


uvloop.run(main(int(sys.argv[1]), int(sys.argv[2]), json.loads(Path(sys.argv[3]).read_text())))
