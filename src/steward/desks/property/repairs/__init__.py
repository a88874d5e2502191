"""Work orders: from a report, through the vendor, to the close. Emergencies are among them."""
