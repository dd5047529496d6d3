"""The word lists behind addresses, file names, paths and identifiers."""

TOP_LEVEL_DOMAINS = """
    hu com org net eu edu gov mil int info biz io dev app ai co me tv fm gg ly cc xyz online site
    shop store blog cloud tech news wiki club live link page pro name email travel space design
    media digital studio agency social world today zone art example test local localhost invalid
    at au bg br ca ch cn cz de dk fi fr gr hr ie il in it jp kr lt lu lv nl nz pl pt ro rs ru si sk
    tr ua uk us
"""

# These are everyday Hungarian words too, so they make an address only with a path after them.
WORDLIKE_DOMAINS = "es is se be ma no az ne na ki to id ad ee top"

FILE_EXTENSIONS = """
    txt md rst tex bib rtf pdf epub mobi doc docx docm dot dotx odt ods odp odg xls xlsx xlsm ppt
    pptx pps csv tsv json jsonl xml yaml yml toml ini cfg conf config env log lock bak tmp dat db
    sql sqlite mdb accdb parquet html htm xhtml css scss less js mjs jsx ts tsx vue php asp aspx jsp
    py pyc ipynb rb go rs java kt class jar cs cpp cc hpp swift lua sh bash zsh ps1 bat cmd exe dll
    so msi apk deb rpm dmg iso img bin zip rar 7z tar gz tgz bz2 xz zst png jpg jpeg gif bmp svg
    webp heic tif tiff ico psd raw eps dwg mp3 wav flac ogg m4a aac mp4 mkv avi mov webm wmv mpg srt
    sub vtt ass ttf otf woff woff2 eml msg ics vcf gpx kml pem crt key po properties service patch
    diff torrent gitignore htaccess bashrc profile c h r
    xaml resx csproj sln cshtml razor gradle svelte scala dart plist xlf xliff xsd xsl fxml
"""

# A name under one of these is a path even with nothing else to show it.
FOLDERS = """
    bin boot dev etc home mnt opt proc root sbin srv tmp usr var src lib docs tests assets static
    templates scripts img images api origin feature bugfix hotfix
"""

# Between double underscores these are names in Python, and no words in bold.
SPECIAL_NAMES = "init main all name file doc repr call new len iter del enter exit version author"

# A dotted name before one of these, with any ending, is a program's.
PROGRAM_PARTS = """
    mezo metodus fuggveny valtozo oszlop tabla osztaly modul csomag attributum tulajdonsag kulcs
    objektum parameter beallitas
"""

# Whatever follows one of these is a name, even with no option or path to show it.
FILE_COMMANDS = """
    cd ls rm rmdir mkdir cp mv cat touch chmod chown grep ln vim nano sudo pushd useradd createdb
"""
# People also start sentences with these: "docker nélkül", "ssh kulcs".
OTHER_COMMANDS = """
    git svn pip pip3 pipx uv conda npm npx yarn pnpm cargo go gem composer dotnet mvn gradle make
    cmake gcc python python3 node java php ruby perl bash sh docker podman kubectl helm terraform
    apt apt-get dnf yum pacman brew snap winget systemctl service journalctl ssh scp rsync curl wget
    ping tar zip unzip find sed awk sort head tail less diff wc du kill mount mysql psql sqlite3
    ffmpeg pandoc pytest source su dir copy xcopy hunaccent
"""
NAMING_SUBCOMMANDS = """
    checkout switch branch merge rebase add rm mv clone tag init origin install uninstall remove run
    exec start stop restart enable disable status logs get create new activate up require
"""

DECLARING_WORDS = """
    var let const val int float double char bool boolean string String auto long final static public
    private protected export set local my readonly declare alias def fn func function class struct
    enum interface void async using namespace pub
"""
CONTROL_WORDS = """
    if elif else for foreach while until unless try except catch finally with switch case
"""
STATEMENT_WORDS = " return raise throw yield await assert echo printf puts "
UPPER_CASE_STATEMENTS = """
    SELECT FROM WHERE JOIN LEFT INNER HAVING VALUES SET AND RUN COPY WORKDIR ENV CMD ENTRYPOINT
"""
OTHER_KEYWORDS = """
    select from where insert into update delete create table values order group by join on and or
    not in as like null none import new then do done distinct limit desc asc extends implements
    integer text primary key
"""
OTHER_SQL_OPENERS = "insert update delete create alter drop order group"
# What opens a statement, and no Hungarian sentence, unlike "vár", "autó" or "dél".
SURE_OPENERS = " ".join(
    word
    for word in f"""{CONTROL_WORDS} {DECLARING_WORDS} {STATEMENT_WORDS} {OTHER_KEYWORDS}
    break continue define end global goto include lambda module of package pass print require
    typedef unset use""".split()
    if word not in ("var", "let", "val", "auto", "on", "in", "limit", "alias")
)
