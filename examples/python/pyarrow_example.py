"""Uploads a table with pyarrow, and joins it with the server's. The argument is HOST:PORT."""

import os
import sys
from pathlib import Path

import pyarrow as pa
from pyarrow import flight

authority = os.environ.get("NARROWS_TLS_CA")
if authority:
    client = flight.connect(f"grpc+tls://{sys.argv[1]}", tls_root_certs=Path(authority).read_bytes())
else:
    client = flight.connect(f"grpc://{sys.argv[1]}")

headers = []
if "NARROWS_USER" in os.environ:
    headers.append(client.authenticate_basic_token(os.environ["NARROWS_USER"], os.environ["NARROWS_PASSWORD"]))
options = flight.FlightCallOptions(headers=headers)

# The table is this client's alone, and goes when it disconnects.
offices = pa.table({"nation": ["FRANCE", "JAPAN", "GERMANY"], "staff": [12, 5, 30]})
upload, _ = client.do_put(flight.FlightDescriptor.for_path("offices"), offices.schema, options)
with upload:
    upload.write_table(offices)

query = """
    SELECT r_name, sum(staff) AS staff
    FROM offices JOIN nation ON nation = n_name JOIN region ON n_regionkey = r_regionkey
    GROUP BY r_name ORDER BY r_name
"""
for row in client.do_get(flight.Ticket(query), options).read_all().to_pylist():
    print(row["r_name"], row["staff"])
