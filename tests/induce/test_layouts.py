"""Kinds of list that a reader takes in at a glance."""

from tests.paper import teach

RACES = """
    *Race 1 Light dinghies*
    *Place*    *Boat*            *Points*
        1    Petrel              20
        2    Skua                17

    *Race 2 Heavy ketches*
    *Place*    *Boat*            *Points*
        1    Gannet              20
        2    Fulmar              17

    *Race 3 Open class*
    *Place*    *Boat*            *Points*
        1    Tern                20
"""
ADDRESSES = """
    *Norvane Rope*
    Quay Street
    Eastmere, EM 40112

    *Kestrom Sails*
    Mill Lane
    Upper Floor
    Westholm, WH 51230

    *Veldmar Paint*
    Dock Road
    Rear Yard
    Southby, SB 62875

    *Brisalto Oars*
    Chapel Walk
    Northwick, NW 73001
"""
NOTICES = """
    *NOTICE 11*
    FILE: 4350. BUYER: Harbour board of the eastern quays. SELLER: Norvane Rope. GOODS: new hemp
    rope for the ferries. PRICE: 310.50. SIGNED: 13/03/2024.

    *NOTICE 12*
    FILE: 5050. BUYER: Pilots. SELLER: Kestrom Sails. GOODS: canvas and thread for cutters. PRICE:
    1250.00. SIGNED: 02/04/2024.

    *NOTICE 13*
    FILE: 5195. BUYER: Trustees of the northern lighthouses and buoys. SELLER: Veldmar Paint Works.
    GOODS: paint. PRICE: 88.25. SIGNED: 15/04/2024.
"""
CLAIMS = "".join(
    f"\n*Claim {number}*\nAmount    claimed:    {number}00.00\n{kind:10}claimed:    {number}0.00\n"
    for number, kind in enumerate(("Secured", "Priority", "Priority", "Secured"), 1)
)
OFFENCES = """
    *Rule*       *Offence*                    *Class*

    46.61      Mooring in the fairway     Minor
    46.20      Sailing without lights     Major
    WARRANT    Failing to appear          Minor
    52.02      Dumping ballast            Major
"""
VOTES = """
    *Choice*                *Votes*    *Postal*

    Harbour party           410       12
    Write-in totals           4        1
    Total votes cast        414       13
"""


def test_a_number_stays_with_the_word_that_leads_it(paper):
    sample = paper(RACES)
    wrapper = teach(
        [sample],
        sample.example("race", number="1", title="Light dinghies"),
        sample.example("race", number=sample.mark("2", 2), title="Heavy ketches"),
        sample.example("boat", boat="Petrel", points="20"),
    )
    assert sample.rows(wrapper)[-1] == ("3", "Open class", "Tern", "20")


def test_a_street_runs_on_until_the_town(paper):
    sample = paper(ADDRESSES)
    street = ["Mill Lane", "Upper Floor"]
    wrapper = teach(
        [sample],
        sample.example("firm", name="Norvane Rope", street="Quay Street", town="Eastmere"),
        sample.example("firm", name="Kestrom Sails", street=street, town="Westholm"),
    )
    assert sample.rows(wrapper)[2:] == [
        ("Veldmar Paint", "Dock Road Rear Yard", "Southby"),
        ("Brisalto Oars", "Chapel Walk", "Northwick"),
    ]


def test_labelled_values_in_a_paragraph_are_found_wherever_it_wraps(paper):
    sample = paper(NOTICES)
    marks = {"number": "11", "seller": "Norvane Rope", "price": "310.50", "signed": "13/03/2024"}
    wrapper = teach([sample], sample.example("notice", **marks))
    assert sample.rows(wrapper)[1:] == [
        ("12", "Kestrom Sails", "1250.00", "02/04/2024"),
        ("13", "Veldmar Paint Works", "88.25", "15/04/2024"),
    ]


def test_a_label_that_a_tab_parts_is_known_by_its_first_word(paper):
    sample = paper(CLAIMS)
    wrapper = teach(
        [sample],
        sample.example("claim", claim="Claim 1", amount="100.00", secured="10.00"),
        sample.example("claim", claim="Claim 2", amount="200.00"),
    )
    assert [row[2] for row in sample.rows(wrapper)] == ["10.00", "", "", "40.00"]


def test_a_row_without_a_figure_does_not_end_its_table(paper):
    sample = paper(OFFENCES)
    marks = {"rule": "46.61", "offence": "Mooring in the fairway", "grade": "Minor"}
    wrapper = teach([sample], sample.example("charge", **marks))
    assert sample.rows(wrapper)[1] == ("46.20", "Sailing without lights", "Major")
    assert sample.rows(wrapper)[-1] == ("52.02", "Dumping ballast", "Major")


def test_a_marked_row_of_totals_does_not_let_the_sum_in(paper):
    sample = paper(VOTES)
    wrapper = teach(
        [sample],
        sample.example("vote", choice="Harbour party", votes="410", postal="12"),
        sample.example("vote", choice="Write-in totals", votes="4", postal="1"),
    )
    assert [row[0] for row in sample.rows(wrapper)] == ["Harbour party", "Write-in totals"]
