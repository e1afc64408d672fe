"""Text in a vivid colour that a wrapper passes over."""

from lixtopdf.wrapper.checks import Highlights
from tests.paper import teach

CARD = """
    {}
    {}
    {}
"""
BOATS = [("Petrel", "Eastmere", "12 kg"), ("Skua", "Valdoro", "7 kg"), ("Tern", "Norvane", "31 kg")]
RED = CARD.format("!Gannet!", "!Kestrom!", "!44 kg!")


def cards(*more):
    plain = (CARD.format(f"*{name}*", port, load) for name, port, load in BOATS)
    return "\n    Harbour register of the loads that were landed\n" + "\n".join([*plain, *more])


def wrapper_of(sample):
    marked = (sample.example("boat", name=n, port=p, load=w) for n, p, w in BOATS[:2])
    return teach([sample], *marked)


def highlighted(result):
    return [problem for problem in result.problems if "picked out in colour" in problem.message]


def test_a_record_that_is_lost_for_its_colour_is_reported(paper):
    later = paper(cards("\n" * 4 + RED))
    (problem,) = highlighted(later.extract(wrapper_of(paper(cards()))))
    assert problem.message.startswith("“Gannet”")


def test_a_coloured_title_is_not_reported(paper):
    later = paper(cards("\n\n\n    !Remarks!\n"))
    assert not highlighted(later.extract(wrapper_of(paper(cards()))))


def test_the_sample_s_own_colours_are_not_reported(paper):
    sample = paper(cards("\n\n\n\n    !Berth dues!          !125!\n"))
    wrapper = wrapper_of(sample)
    assert Highlights(but=("#bf0000",)) in wrapper.pattern.checks
    assert not highlighted(sample.extract(wrapper))
    assert highlighted(sample.extract(wrapper_of(paper(cards()))))
