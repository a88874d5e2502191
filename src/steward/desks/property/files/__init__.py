"""A landlord's files as the records of `directory`.

`leases` reads whatever has a row for each unit, lease or charge, be it a plain list or a rent roll
with its `roll_structure` and `totals`. `units`, `tenants` and `balances` each take their part of
that. `unit_names` and `people` join one file to the others.
"""
