"""The entry point, and the one place where errors become messages and exit statuses."""

import errno
import io
import os
import signal
import sys
import warnings
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NoReturn

import click

from hopeful.cli import commands
from hopeful.core.errors import InputError

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


class Program(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> NoReturn:
        _exit_cleanly_on_signals()
        warnings.formatwarning = lambda message, *_, **__: f"hopeful: {message}\n"
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
        kwargs |= {"standalone_mode": False, "windows_expand_args": False}
        try:
            sys.exit(super().main(*args, **kwargs) or 0)
        except click.exceptions.NoArgsIsHelpError as error:
            click.echo(error.format_message())
            sys.exit(0)
        except click.ClickException as error:
            _stop(error.format_message(), BAD_INPUT)
        except InputError as error:
            _stop(str(error), BAD_INPUT)
        except OSError as error:
            _stop(f"{error.filename or 'cannot write the output'}: {error.strerror}", BAD_INPUT)
        except MemoryError:
            _stop("out of memory: use a smaller size, window or level", BAD_INPUT)

    def invoke(self, ctx: click.Context) -> Any:
        # Left to click, these two would both exit with 1, which means that a theorem failed.
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except KeyboardInterrupt:
            _stop("interrupted", INTERRUPTED)
        except OSError as error:
            # Windows reports a closed pipe as an invalid argument.
            if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(CLOSED_PIPE)
        return status


def _exit_cleanly_on_signals() -> None:
    """As an exception, a signal gets to remove half-written files and to end the workers."""
    for number in signal.Signals:
        # What `nohup` has told us to ignore stays ignored.
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))


def _stop(message: str, status: int) -> NoReturn:
    click.echo(f"hopeful: {' '.join(message.split())}", err=True)
    sys.exit(status)


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hopeful-windows")
def main() -> None:
    """Render and check the fractals of hopeful-window cellular automata.

    \b
    Examples:
      hopeful figures -o figures
      hopeful render --rule 0,1 --start step --level limit -o limit.png
    """


for module in iter_modules(commands.__path__):
    main.add_command(getattr(import_module(f"{commands.__name__}.{module.name}"), module.name))
