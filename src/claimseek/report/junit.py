"""Checked answers as a JUnit report, in which each answer is a test."""

import re
from pathlib import Path
from xml.etree import ElementTree

from claimseek.records import AnswerRow, BadRow
from claimseek.report.answer_overview import Totals, faults
from claimseek.report.overview import leading_quotes
from claimseek.results import Answer
from claimseek.storage.atomic import write_text

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class JunitReport:
    """A row that could not be checked is an error, and an answer that did not pass a failure."""

    def __init__(self, path: Path, name: str) -> None:
        self._path, self._name = path, name
        self._root = ElementTree.Element("testsuites", name="claimseek")
        self._suite = ElementTree.SubElement(self._root, "testsuite", name=name)

    def add(self, row: AnswerRow | BadRow, answer: Answer) -> None:
        """One more answer."""
        case = ElementTree.SubElement(self._suite, "testcase", classname=self._name, name=answer.id)
        details = _details(row, answer)
        if answer.error:
            ElementTree.SubElement(case, "error", message=answer.error)
        elif not answer.passed:
            doubted = answer.unsupported or [each for each in answer.claims if each.verdict]
            message = "Unsupported: " + " · ".join(each.claim for each in doubted)
            ElementTree.SubElement(case, "failure", message=message).text = details
        elif any(faults(answer)):
            ElementTree.SubElement(case, "system-out").text = details

    def close(self, totals: Totals) -> None:
        """Write the report."""
        failures = totals.answers - totals.passed - totals.errors
        counts = {"tests": totals.answers, "failures": failures, "errors": totals.errors}
        for element in (self._root, self._suite):
            element.attrib.update({name: str(count) for name, count in counts.items()})
        ElementTree.indent(self._root)
        xml = ElementTree.tostring(self._root, "utf-8", xml_declaration=True).decode()
        write_text(self._path, _NOT_IN_XML.sub("\ufffd", xml) + "\n")


def _details(row: AnswerRow | BadRow, answer: Answer) -> str:
    lines = [f"Question: {row.question}"] if isinstance(row, AnswerRow) and row.question else []
    for claim, said in faults(answer):
        quotes = (f"{each.source}: “{each.quote}”" for each in leading_quotes(claim))
        lines += [claim.checked_as or claim.claim, *(f"  {line}" for line in (*said, *quotes))]
    return "\n".join(lines)
