"""Work that arrives while earlier work is being done waits, and is then done together."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from threading import Condition
from typing import Generic, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


class Batches(Generic[Job, Result]):
    """One of the waiting threads does the work of all, so a lone job waits for nobody."""

    def __init__(self, work: Callable[[list[Job]], Sequence[Result]]) -> None:
        self.work = work
        self.waiting: list[tuple[Job, Future[Result]]] = []
        self.working = False
        self.turn = Condition()

    def do(self, job: Job) -> Result:
        """Returns, or raises, only once the work on its whole batch has."""
        answer: Future[Result] = Future()
        with self.turn:
            self.waiting.append((job, answer))
            self.turn.wait_for(lambda: answer.done() or not self.working)
            if answer.done():
                return answer.result()
            batch, self.waiting, self.working = self.waiting, [], True
        try:
            results = self.work([each for each, _ in batch])
        except BaseException as error:
            for _, future in batch:
                future.set_exception(error)
        else:
            for (_, future), result in zip(batch, results, strict=True):
                future.set_result(result)
        finally:
            with self.turn:
                self.working = False
                self.turn.notify_all()
        return answer.result()
