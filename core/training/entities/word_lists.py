"""Trigger words and noun endings. Accents and case play no part in matching them."""

TRIGGERS = {
    "company form": """
        kft zrt nyrt rt bt kkt kht gmbh ag inc ltd llc plc corp co corporation company group
        holding bank airlines motors records press fc sc tc se ac united club""",
    "organisation": """
        akadémia alap alapítvány bizottság bíróság csoport egyesület egyetem egyház együttes
        főiskola főosztály gimnázium gyár hatóság hivatal intézet iroda iskola kamara kiadó klub
        kormány kórház könyvtár központ minisztérium mozgalom múzeum művek önkormányzat parlament
        párt rádió szervezet színház szolgálat szövetség tanács társaság televízió testület
        törvényszék unió ügynökség vállalat zenekar""",
    "geographic type": """
        alföld állam árok birodalom csatorna domb dombság erdő félsziget fennsík folyó hegy hegység
        híd kerület királyság körút köz köztársaság medence megye óceán öböl park part patak
        rakpart sivatag sugárút sziget szoros tartomány tenger tér tó út utca vár város vidék
        völgy""",
    "person's title": """
        dr ifj id özv prof mr mrs ms sir szent úr asszony kisasszony bácsi néni gróf báró herceg
        király királynő császár pápa püspök elnök miniszter miniszterelnök államtitkár polgármester
        képviselő igazgató vezérigazgató szóvivő professzor doktor író költő rendező színész edző
        kapitány tábornok""",
    "work or event": """
        című címmel album bajnokság díj egyezmény fesztivál film folyóirat kupa lap liga magazin
        nagydíj napilap program regény sorozat szerződés terv""",
    "stop word": """
        a az egy és s vagy de hogy is sem nem meg már még csak mint ha mert pedig ez ezt azt aki
        ami amely van volt""",
    "name particle": "of the and for von van der den da di del la le el al bin ibn",
}

_CASE_ENDINGS = """
    t at et ot n on en nak nek ban ben ba be bol ra re rol hoz hez nal nel tol ig ert kent val vel
    va ve"""
_POSSESSIVE_STEMS = "a e ja je ek ok ak"
# -val and -vel double the stem's last consonant: Péterrel, Boatenggel.
_DOUBLED = [consonant + ending for consonant in "bcdfghjklmnprstz" for ending in ("al", "el")]

ENDINGS = sorted(
    {
        *_CASE_ENDINGS.split(),
        *_DOUBLED,
        *(
            stem + ending
            for stem in _POSSESSIVE_STEMS.split()
            for ending in ["", *_CASE_ENDINGS.split()]
        ),
        "i",
        "ne",
    }
)
