"""The form view, used as a person would: by its labels."""

from playwright.sync_api import expect


class Form:
    def __init__(self, page):
        self.page = page
        self.root = page.locator("#form")
        self.inset = self.root.locator(".inset")
        self.notice = page.locator("#form-notice")

    def row(self, name):
        return self.root.get_by_role("listitem", name=name, exact=True)

    def paste(self, text):
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.page.get_by_label("New parameter").click()
        self.page.keyboard.press("Control+v")

    def done(self):
        self.inset.get_by_role("button", name="Done").click()
        expect(self.inset).to_have_count(0)

    def value(self, parameter, value, name=None, invalid=False, ends=None):
        self.row(parameter).locator(f"[data-value='{value}']").click()
        if name:
            self.inset.get_by_label("Value", exact=True).fill(name)
        if invalid:
            self.inset.get_by_label("An invalid input").check()
        if ends:
            self.inset.get_by_role("combobox").select_option("a range of numbers (a class)")
            for label, end in zip(("From", "To"), ends, strict=True):
                self.inset.get_by_role("textbox", name=label, exact=True).fill(str(end))
        self.done()

    def pick(self, lead, clauses, join="and"):
        """A clause is the words of its pickers: a parameter, a comparison and a value."""
        picker = self.inset.get_by_role("group", name=lead, exact=True)
        for index, clause in enumerate(clauses):
            if index:
                picker.get_by_role("button", name="and / or").click()
                picker.get_by_label("And or or").select_option(join)
            for place, words in enumerate(clause):
                control = picker.locator(".parts").last.locator("> *").nth(place)
                is_number = place == 2 and control.get_attribute("aria-label") == "Number"
                control.fill(words) if is_number else control.select_option(label=words)

    def when(self, parameter, *clauses):
        self.row(parameter).get_by_role("button", name="Always").click()
        self.pick("Only when", clauses)
        self.done()

    def constraint(self, premise, demand, name=""):
        self.root.get_by_role("button", name="Add a constraint").click()
        self.pick("If", premise)
        self.pick("then", demand)
        self.inset.get_by_role("textbox", name="Name").fill(name)
        self.done()

    def result(self, name):
        """Leaves its first rule open."""
        self.page.get_by_label("New expected result").fill(name)
        self.page.keyboard.press("Enter")
        expect(self.inset).to_be_visible()

    def rule(self, clauses, value, join="and"):
        if not self.inset.count():
            self.root.get_by_role(
                "button", name="Add a rule" if clauses else "Add Otherwise"
            ).click()
        self.pick("If", clauses, join)
        self.inset.get_by_role("combobox", name="Expected result").fill(value)
        self.done()
