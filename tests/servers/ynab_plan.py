"""A YNAB plan with YNAB's arithmetic, and what a person does to it in the app."""

import uuid
from datetime import date, timedelta
from decimal import Decimal

CARDS = "Credit Card Payments"
INFLOW = "Inflow: Ready to Assign"


def milli(amount):
    return int(Decimal(str(amount)) * 1000)


def new_id():
    return str(uuid.uuid4())


class Plan:
    def __init__(self, name, today, currency="USD"):
        self.id, self.name, self.currency, self.today = new_id(), name, currency, today
        self.knowledge = 0
        self.groups, self.categories, self.accounts, self.rows = {}, {}, {}, {}
        self.assigned = {}  # By month and category id.
        self.add_category(INFLOW, "Internal Master Category", internal=True)
        self.add_category("Uncategorized", "Internal Master Category", internal=True)
        self.add_account("Checking")

    @property
    def month(self):
        return self.today().replace(day=1).isoformat()

    def add_account(self, name, type="checking", on_budget=True):
        account = {"id": new_id(), "name": name, "type": type, "on_budget": on_budget}
        self.accounts[account["id"]] = account
        if type == "creditCard":
            self.add_category(name, CARDS)

    def add_category(self, name, group="Everyday", internal=False, **more):
        if not any(known["name"] == group for known in self.groups.values()):
            id_ = new_id()
            marks = {"hidden": False, "internal": internal or group == CARDS, "deleted": False}
            self.groups[id_] = {"id": id_, "name": group, **marks}
        category = {"id": new_id(), "name": name, "hidden": False, "internal": internal}
        category |= {"category_group_id": _named(self.groups, group)["id"], "deleted": False}
        self.categories[category["id"]] = category | more
        return category["id"]

    def category(self, name):
        return self.categories.get(name) or _named(self.categories, name)

    def set_target(self, name, amount, day=None, **more):
        """A monthly "set aside another"."""
        target = {"goal_type": "NEED", "goal_target": milli(amount), "goal_day": day}
        self.category(name).update(target | {"goal_cadence": 1, "goal_cadence_frequency": 1} | more)

    def assign(self, name, amount, month=None):
        self.assigned[month or self.month, self.category(name)["id"]] = milli(amount)

    def budgeted(self, name, month=None):
        return (
            Decimal(self.assigned.get((month or self.month, self.category(name)["id"]), 0)) / 1000
        )

    def add_row(self, payee, amount, category=None, account="Checking", on=None, **more):
        row = {
            "id": new_id(),
            "date": (on or self.today()).isoformat(),
            "amount": milli(amount),
            "payee_name": payee,
            "account_id": _named(self.accounts, account)["id"],
            "category_id": category and self.category(category)["id"],
            "memo": None,
            "cleared": "cleared",
            "approved": category is not None,
            "flag_color": None,
            "transfer_account_id": None,
            "matched_transaction_id": None,
            "subtransactions": [],
            "deleted": False,
        }
        self.rows[row["id"]] = row
        self.change(row["id"], **more)
        return row["id"]

    def add_transfer(self, amount, source, target):
        """Returns the ids of the two legs."""
        return [
            self.add_row(
                f"Transfer : {there}",
                signed,
                account=here,
                transfer_account_id=_named(self.accounts, there)["id"],
            )
            for here, there, signed in ((source, target, -amount), (target, source, amount))
        ]

    def change(self, id_, **fields):
        self.knowledge += 1
        self.rows[id_].update(fields, knowledge=self.knowledge)

    def categorise(self, id_, name):
        self.change(id_, category_id=self.category(name)["id"], approved=True)

    def split(self, id_, parts):
        lines = [
            {"amount": milli(amount), "category_id": self.category(name)["id"]}
            for name, amount in parts.items()
        ]
        self.change(id_, category_id=None, approved=True, subtransactions=lines)

    def filed(self, id_):
        """Amounts by the category's name."""
        return {
            self.categories[line["category_id"]]["name"]: Decimal(line["amount"]) / 1000
            for line in self.rows[id_]["subtransactions"] or [self.rows[id_]]
            if line["category_id"]
        }

    def takes_a_category(self, row):
        other = self.accounts.get(row["transfer_account_id"])
        return self.accounts[row["account_id"]]["on_budget"] and not (other and other["on_budget"])

    def is_a_cards(self, category_id):
        return self.groups[self.categories[category_id]["category_group_id"]]["name"] == CARDS

    def month_detail(self, month):
        """What is left rolls over, and overspending is taken from next month's Ready to Assign."""
        activity = {}
        for row in self.rows.values():
            for line in [] if row["deleted"] else row["subtransactions"] or [row]:
                key = f"{row['date'][:7]}-01", line["category_id"]
                activity[key] = activity.get(key, 0) + line["amount"]
        earlier = sorted({then for then, _ in (*activity, *self.assigned) if then < month})
        inflow, ready, shown = self.category(INFLOW)["id"], 0, []
        for id_, category in self.categories.items():
            balance = 0
            for then in (*earlier, month):
                budgeted, spent = self.assigned.get((then, id_), 0), activity.get((then, id_), 0)
                ready += spent if id_ == inflow else min(balance, 0) - budgeted
                balance = max(balance, 0) + budgeted + spent
            figures = {"budgeted": budgeted, "activity": spent, "balance": balance}
            if category.get("goal_type"):
                figures["goal_overall_funded"] = budgeted
                figures["goal_under_funded"] = max(category["goal_target"] - budgeted, 0)
            shown += [] if category["deleted"] else [figures | category]
        return {
            "month": month,
            "income": activity.get((month, inflow), 0),
            "budgeted": sum(one["budgeted"] for one in shown),
            "activity": sum(one["activity"] for one in shown if one["id"] != inflow),
            "to_be_budgeted": ready,
            "deleted": False,
            "categories": shown,
        }

    def month_summaries(self):
        """YNAB lists next month too, even if nothing is assigned in it."""
        following = (self.today().replace(day=1) + timedelta(days=31)).replace(day=1).isoformat()
        months = sorted({self.month, following, *(month for month, _ in self.assigned)})
        details = map(self.month_detail, months)
        return [{key: one[key] for key in one if key != "categories"} for one in details]

    def row_detail(self, row):
        def named(line):
            name = self.categories.get(line["category_id"], {"name": "Uncategorized"})["name"]
            return line | {"category_name": name}

        parts = [
            named(line) | {"id": f"{row['id']}_{n}", "transaction_id": row["id"], "deleted": False}
            for n, line in enumerate(row["subtransactions"])
        ]
        detail = named(row) | ({"category_name": "Split"} if parts else {})
        del detail["knowledge"]
        account = self.accounts[row["account_id"]]["name"]
        return detail | {"account_name": account, "subtransactions": parts}

    def rows_since(self, day, knowledge):
        """Deleted rows come only in a delta."""
        return [
            self.row_detail(row)
            for row in self.rows.values()
            if date.fromisoformat(row["date"]) >= day
            and (not row["deleted"] if knowledge is None else row["knowledge"] > int(knowledge))
        ]


def _named(things, name):
    return next(thing for thing in things.values() if thing["name"] == name)
