"""How a field is found by its surroundings, and how far its value runs."""

from tests.paper import teach

PARTIES = """
    *Freight note*
    Number:      FN-2041

    *Sender*
    Name:        {sender}
    Town:        Eastmere
{agent}
    *Receiver*
    Name:        {receiver}
    Town:        {town}
"""
AGENT = """
    *Agent*
    Name:        Quillon Lines
    Town:        Northwick
"""
QUIZ = """
    Candidate number:

    *Question 1*
    Which of these boats left the harbour first on the day?
    A) the Petrel
    B) the Skua

    *Question 2*
    Which of these ports lies furthest to the north of us?
    A) {port}
    B) Eastmere

    *Question 3*
    Which of these cargoes must be kept dry in the hold?
    A) salt
    B) timber
"""
COURSES = """
    *Knots*
    (2) Credit Hours

    *Tides*
    ({}) Credit Hours

    *Charts*
    (4) Credit Hours
"""


def parties(paper, agent="", sender="Norvane", receiver="Kestrom", town="Westholm"):
    return paper(PARTIES.format(sender=sender, agent=agent, receiver=receiver, town=town))


def test_a_repeated_label_is_known_by_its_section(paper):
    sample = parties(paper)
    marks = {"number": "FN-2041", "sender": "Norvane", "receiver": "Kestrom", "town": "Westholm"}
    wrapper = teach([sample], sample.example("note", **marks))
    other = parties(paper, AGENT, "Veldmar", "Brisalto", "Southby")
    assert other.rows(wrapper) == [("FN-2041", "Veldmar", "Brisalto", "Southby")]


def test_a_value_whose_label_is_gone_is_reported(paper):
    form = "*Delivery note*\n\nCarrier:      Norvane\nDock:         Upper quay\n{:14}{}\n"
    sample = paper(form.format("Insurer:", "Veldmar Mutual"))
    marks = {"carrier": "Norvane", "dock": "Upper quay", "insurer": "Veldmar Mutual"}
    wrapper = teach([sample], sample.example("note", **marks))
    result = paper(form.format("", "Ostrelia")).extract(wrapper)
    assert any("insurer" in problem.message for problem in result.problems)


def test_an_item_of_a_list_runs_to_the_next_letter(paper):
    sample = paper(QUIZ.format(port="Northwick"))
    wrapper = teach(
        [sample],
        sample.example("question", number="Question 1", a="the Petrel", b="the Skua"),
        sample.example("question", number="Question 3", a="salt", b="timber"),
    )
    other = paper(QUIZ.format(port="the port of the old pilot(a) by\n    the northern light"))
    wanted = "the port of the old pilot(a) by the northern light"
    assert other.rows(wrapper)[1] == ("Question 2", wanted, "Eastmere")


def test_all_that_is_in_brackets_is_the_value(paper):
    sample = paper(COURSES.format(3))
    wrapper = teach(
        [sample],
        sample.example("course", title="Knots", credits="2"),
        sample.example("course", title="Charts", credits="4"),
    )
    assert paper(COURSES.format("1-9")).rows(wrapper)[1] == ("Tides", "1-9")
