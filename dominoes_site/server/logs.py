"""Keeps secrets out of the log."""

import logging
import re

# Links that grant something carry it in the path: seats', owners' and emails' links, and a private room's or club's.
_SECRET_PATH = re.compile(r"(/(?:r|rooms|c|clubs|seat|owner|reset|confirm|unsubscribe)/)\S+")


class SecretFilter(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _SECRET_PATH.sub(r"\1…", record.getMessage()), None
        return True
