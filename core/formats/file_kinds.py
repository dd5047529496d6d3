"""What a file's name and opening show, where its ending alone does not tell."""

import re
from pathlib import PurePath

# They may have a language after them, as in README.hu and README_HU.
_PLAIN_TEXTS = """readme read.me olvassel olvasd olvasdel olvass.el olvasd.el changelog changes
    history news notes todo faq install license licence copying notice authors contributors
    contributing credits thanks leiras leírás jegyzet jegyzetek teendok teendők valtozasok
    változások telepites telepítés"""
_PLAIN_TEXT = rf"(?:{'|'.join(map(re.escape, _PLAIN_TEXTS.split()))})(?:[._-](?:hu|en|hun|1st))?"

# In lower case. A star stands for any beginning.
_LOCK_FILES = """*.lock *.lockb *.locked *.lockfile *-lock.json *.lock.json *-lock.yaml *-lock.yml
    *.lock.yaml *.lock.yml *.lock.hcl pylock.toml npm-shrinkwrap.json shrinkwrap.yaml manifest.toml
    package.resolved go.sum go.work.sum cabal.project.freeze"""
_PROJECT_FILES = """*.sln *.slnx *.slnf *.csproj *.vbproj *.fsproj *.vcproj *.vcxproj *.sqlproj
    *.wixproj *.shproj *.projitems *.filters *.user *.props *.targets *.pubxml *.edmx *.dbml
    project.assets.json *.deps.json *.runtimeconfig.json *.dgspec.json *.sourcelink.json
    *.pbxproj *.xcworkspacedata *.xcscheme *.iml *.ipr *.iws .project .cproject .classpath
    *.cbp *.depend *.dproj *.lpi *.lps *.uvprojx *.uvoptx *.ioc
    *.meta *.unity *.prefab *.asset *.uproject *.tscn *.tres *.import project.godot"""
_BUILD_PRODUCTS = """*.min.js *.min.mjs *.min.css *-min.js *.bundle.js *.chunk.js *.map *.snap
    *.designer.cs *.designer.vb *.g.cs *.g.i.cs *.g.dart *.freezed.dart *.pb.go *.pb.cc *.pb.h
    *_pb2.py *_pb2.pyi *_pb2_grpc.py *.tsbuildinfo compile_commands.json cmakecache.txt
    *.filelistabsolute.txt *.aux *.toc *.lof *.lot *.bbl *.run.xml"""
_KEYS = """*.pem *.crt *.cer *.csr *.crl *.key *.pub *.ppk *.p7b *.p7s *.p8 *.sig *.gpg
    id_rsa id_dsa id_ecdsa id_ed25519 authorized_keys known_hosts .htpasswd .netrc .pgpass"""
_LISTS_OF_NAMES = """*.m3u *.m3u8 *.pls *.xspf *.wpl *.asx *.cue *.md5 *.sfv *.sha1 *.sha256
    *.sha512 *sums.txt md5sums sha1sums sha256sums sha512sums robots.txt conanfile.txt
    meson_options.txt compile_flags.txt git-rebase-todo git-rebase-todo.backup"""
_PATCHES = "*.diff *.patch *.rej"  # Their lines must match another file's.
_PATTERNS = " ".join(
    (_LOCK_FILES, _PROJECT_FILES, _BUILD_PRODUCTS, _KEYS, _LISTS_OF_NAMES, _PATCHES)
).split()
_NAMES = frozenset(_PATTERNS)
_ENDINGS = tuple(pattern[1:] for pattern in _PATTERNS if pattern[0] == "*")
_FOLDERS_OF_TOOLS = (".idea", "nbproject", ".egg-info", ".dist-info", ".xcodeproj", "CMakeFiles")

_COMMENT_MARK = r"^[ \t]*+(?://++|/?\*++|\#|--|;|%|'|<!--)[ \t]*+"
_SAYS_GENERATED = r"""
    <auto-?generated | @generated\b | generated[ ]by[ ](?:the[ ]protocol[ ]buffer|cython|django)
  | (?: code[ ] | this[ ](?:file|code)[ ](?:is|was|has[ ]been)[ ] )?
    (?: auto(?:matically)?[ -]? )? generated\b .{0,120}? \bdo[ ]not[ ](?:edit|modify)
  | do[ ]not[ ](?:edit|modify)\b .{0,60}? generated\b
"""
_GENERATED = f"(?mix){_COMMENT_MARK}(?:{_SAYS_GENERATED})"
_LINES_OF_HEADER = 20
# A key, a certificate or a signed text; or a calendar or a card, whose lines may part a word.
_ARMOUR = re.compile(r"\ufeff?\s*+(?:-----BEGIN [A-Z]|BEGIN:V[A-Z])")
_MAY_BE_MINIFIED = (".js", ".mjs", ".cjs", ".css")
_MINIFIED_LINE = 1000

_QT_TRANSLATION = re.compile(r"\ufeff?\s*+<(?:\?xml\s|!DOCTYPE TS\b|TS\s+version)")
_NUMBERED = re.compile(r"\.\d\w*$")
_MANUAL_PAGE = re.compile(r"^[.'](?:TH|SH|Dd|Dt|\\\")\s", re.MULTILINE)
# A template's name may have the ending of what it makes before its own: config.yml.erb.
_MAKES_TEXT = (".html", ".htm", ".txt", ".text")
_MAKES_CODE = """.js .ts .css .scss .json .xml .yml .yaml .toml .ini .conf .env .sql .sh .py .rb
    .java .go .csv .md .tex""".split()
_MAKES_ANYTHING = (".erb", ".j2", ".jinja", ".jinja2", ".mustache", ".tmpl", ".tpl")
_SIGN_OF_HTML = re.compile(r"</(?:p|div|span|a|li|td|h\d|label|title|body)>", re.IGNORECASE)


def is_plain_text(file_name: str) -> bool:
    """
    >>> is_plain_text("README.hu"), is_plain_text("install.sh")
    (True, False)
    """
    return bool(re.fullmatch(_PLAIN_TEXT, file_name.lower()))


def is_for_programs(path: PurePath, opening: str) -> bool:
    """Whether a program wrote this file, or needs it letter for letter."""
    name = path.name.lower()
    if name in _NAMES or name.endswith(_ENDINGS) or path.parent.name.endswith(_FOLDERS_OF_TOOLS):
        return True
    lines = opening.removeprefix("\ufeff").splitlines()
    if name.endswith(_MAY_BE_MINIFIED) and max(map(len, lines), default=0) > _MINIFIED_LINE:
        return True
    header = "\n".join(lines[:_LINES_OF_HEADER])
    return bool(_ARMOUR.match(opening) or re.search(_GENERATED, header))


def is_qt_translation(file_name: str, opening: str) -> bool:
    """TypeScript has the same ending."""
    return file_name.lower().endswith(".ts") and bool(_QT_TRANSLATION.match(opening))


def is_numbered_copy(file_name: str, opening: str) -> bool:
    """Pygments would take app.log.1 for a manual page."""
    return bool(_NUMBERED.search(file_name)) and not _MANUAL_PAGE.search(opening)


def makes_a_page(file_name: str, opening: str) -> bool:
    """Whether what stands outside a template's code is text for people."""
    name = PurePath(file_name.lower().replace(".blade.", "."))
    made = PurePath(name.stem).suffix
    if made in _MAKES_TEXT or made in _MAKES_CODE:
        return made in _MAKES_TEXT
    if name.suffix in _MAKES_ANYTHING:
        return bool(_SIGN_OF_HTML.search(opening))
    # PHP without any tag is a snippet of code that lacks its opening one.
    return "<" in opening or not opening or ".blade." in file_name or name.suffix != ".php"
