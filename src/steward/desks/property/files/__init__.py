"""A landlord's files as the records of `directory`.

`leases` reads whatever has a row for each unit or lease, be it a plain list or a rent roll, and
`units`, `tenants` and `balances` each take their part of that. `places` and `people` join one file
to the others.
"""
