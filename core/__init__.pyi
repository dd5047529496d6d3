from core import entities as entities
from core.answers.results import Alternative as Alternative
from core.answers.results import Decisions as Decisions
from core.answers.results import Word as Word
from core.basics.errors import HunaccentError as HunaccentError
from core.basics.errors import ModelError as ModelError
from core.formats import FormatOptions as FormatOptions
from core.live import LiveDocument as LiveDocument
from core.personal import PersonalWords as PersonalWords
from core.restorer import Restorer as Restorer
from core.restorer.shortcuts import restore as restore
from core.restorer.shortcuts import restore_document as restore_document
from core.restorer.shortcuts import restore_many as restore_many
from core.stream import restore_stream as restore_stream
from core.text.alphabet import strip as strip

__version__: str
