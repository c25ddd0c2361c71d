"""Does to a workbook what a team does in some weeks (edit), or checks that all of it is still there (check)."""
import datetime
import sys

import openpyxl
from openpyxl.chart import PieChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font, PatternFill
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

DUE = datetime.datetime(2025, 3, 1)
TICKET = "https://example.org/tickets/7#comment-2"
YELLOW = PatternFill("solid", fgColor="FFFFFF00")


def line(sheet, words):
    return next(c.row for c in sheet["F"] if words in str(c.value))


def edit(book):
    changes = book["Changes"]
    last = changes.max_row
    crates, basket = line(changes, "legacy-crates"), line(changes, "spec.capacity")
    book.epoch = CALENDAR_MAC_1904
    changes["U1"], changes["V1"] = "Due", "Open"
    changes[f"G{crates}"] = "Storage"
    changes[f"U{crates}"] = DUE
    changes[f"V{crates}"] = f'=IF(H{crates}="Done","",COUNTA($G$2:$G${last}))'
    changes[f"I{crates}"] = "The ticket"
    changes[f"I{crates}"].hyperlink = TICKET
    changes[f"F{crates}"].comment = Comment("Why?", "Storage")
    changes[f"F{basket}"].fill = YELLOW
    changes[f"B{basket}"].font = Font(name="Calibri", size=11, bold=True)
    changes[f"F{line(changes, 'ladder')}"].comment = Comment("Not on our hosts", "Storage")
    changes.row_dimensions[line(changes, "forecast")].hidden = True
    changes.column_dimensions["I"].width = 51
    changes[f"G{last + 2}"] = f"=COUNTA(G2:G{last})"
    changes.auto_filter.ref = None
    changes.add_table(Table(displayName="Plan", ref=f"A1:V{last}"))
    changes.conditional_formatting.add(f"A2:V{last}", FormulaRule(formula=['$H2="Done"'], fill=YELLOW))
    owners = DataValidation(type="list", formula1="Teams!$A$1:$A$2", sqref=f"G2:G{last}")
    changes.add_data_validation(owners)
    changes.title = "Our plan"

    teams = book.create_sheet("Teams")
    teams.append(["Storage", f"=COUNTIF('Our plan'!G2:G{last},A1)", f"='Our plan'!G{crates}"])
    teams.append(["Gates", 1])
    pie = PieChart()
    pie.add_data(Reference(teams, min_col=2, min_row=1, max_row=2))
    teams.add_chart(pie, "E2")
    name = DefinedName("Owners", attr_text=f"'Our plan'!$G$2:$G${last}")
    (getattr(book.defined_names, "add", None) or book.defined_names.append)(name)  # by openpyxl's version
    book["Summary"]["F2"] = "=COUNTA(Owners)"
    book["Security"]["L1"], book["Security"]["L2"] = "Legal", "asked"


def check(book):
    changes = book["Our plan"]
    crates, basket = line(changes, "legacy-crates"), line(changes, "spec.capacity")
    last = max(c.row for c in changes["T"] if c.value)
    assert (crates, last) != (4, 13), "the rows have not moved, so this proves nothing"
    owners = next(v for v in changes.data_validations.dataValidation if "Teams" in v.formula1)
    rule = next(iter(changes.conditional_formatting))
    orphans = book["No longer listed"]
    for what, got, want in [
        ("a note", changes[f"G{crates}"].value, "Storage"),
        ("their date", changes[f"U{crates}"].value, DUE),
        ("our date", changes[f"Q{crates}"].value, datetime.datetime(2024, 5, 6)),
        ("a formula", changes[f"V{crates}"].value, f'=IF(H{crates}="Done","",COUNTA($G$2:$G${last}))'),
        ("a link", whole_link(changes[f"I{crates}"].hyperlink), TICKET),
        ("comments", [(c.coordinate, c.comment.text) for c in changes["F"] if c.comment], [(f"F{crates}", "Why?")]),
        ("a comment that left", orphans["I2"].value, "Comment: Not on our hosts"),
        ("fills", [c.row for c in changes["F"] if c.fill.fgColor.rgb == "FFFFFF00"], [basket]),
        ("fonts", [c.row for c in changes["B"][1:] if c.font.b], [basket]),
        ("hidden rows", [n for n, row in changes.row_dimensions.items() if row.hidden], [line(changes, "forecast")]),
        ("a width", round(changes.column_dimensions["I"].width), 51),
        ("a total", changes[f"G{last + 2}"].value, f"=COUNTA(G2:G{last})"),
        ("a table", changes.tables["Plan"].ref, f"A1:V{last}"),
        ("a conditional format", (str(rule.sqref), rule.rules[0].formula), (f"A2:V{last}", ['$H2="Done"'])),
        ("a drop-down", (str(owners.sqref), owners.formula1), (f"G2:G{last}", "Teams!$A$1:$A$2")),
        ("a name", book.defined_names["Owners"].attr_text, f"'Our plan'!$G$2:$G${last}"),
        ("a range on their sheet", book["Teams"]["B1"].value, f"=COUNTIF('Our plan'!G2:G{last},A1)"),
        ("a cell on their sheet", book["Teams"]["C1"].value, f"='Our plan'!G{crates}"),
        ("their chart", len(book["Teams"]._charts), 1),
        ("our chart", len(book["Summary"]._charts), 1),
        ("a formula on the Summary", book["Summary"]["F2"].value, "=COUNTA(Owners)"),
        ("a column on a view", book["Security"]["L2"].value, "asked"),
        ("no second Changes", "Changes" in book.sheetnames, False),
    ]:
        if got != want:
            print(f"{what}: got {got!r}, want {want!r}")


def whole_link(link):
    return link and link.target + ("#" + link.location if link.location else "")


verb, path = sys.argv[1:]
workbook = openpyxl.load_workbook(path)
if verb == "edit":
    edit(workbook)
    workbook.save(path)
else:
    check(workbook)
