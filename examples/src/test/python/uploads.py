"""Sends columns as pandas, Polars and pyarrow make them, and compares what a query gives back."""

import sys
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal

import pyarrow as pa
from pyarrow import flight

client = flight.connect(f"grpc://{sys.argv[1]}")


def put(name, table, options=None):
    upload, _ = client.do_put(flight.FlightDescriptor.for_path(name), table.schema, options)
    with upload:
        upload.write_table(table, max_chunksize=2)


def query(sql):
    return client.do_get(flight.Ticket(sql)).read_all()


def refusal(action):
    try:
        action()
    except pa.ArrowException as error:
        return str(error)
    raise AssertionError("It was not refused")


words = ["é", None, "a text that is too long for a view to hold"]
columns = {
    "uint64": pa.array([0, None, 2**64 - 1], pa.uint64()),
    "decimal": pa.array([Decimal("-1.25"), None, Decimal(10**30)], pa.decimal128(38, 2)),
    "large": pa.array(words, pa.large_string()),
    "categories": pa.array(words).dictionary_encode(),
    "date64": pa.array([date(1969, 12, 31), None, date(2024, 2, 29)], pa.date64()),
    "time": pa.array([time(0), None, time(23, 59, 59)], pa.time32("s")),
    "zoned": pa.array([datetime(2024, 1, 1, tzinfo=timezone.utc)] * 3, pa.timestamp("ms", "Asia/Tokyo")),
    "duration": pa.array([timedelta(days=-1), None, timedelta(microseconds=1)]),
    "lists": pa.array([[1, None], None, []], pa.large_list(pa.int8())),
    "structs": pa.array([{"a": 1, "b": ["x"]}, None, {"a": None, "b": None}]),
    "maps": pa.array([[("k", 1.5)], None, []], pa.map_(pa.string(), pa.float64())),
    "nothing": pa.nulls(3),
    "views": pa.array(words, pa.string_view()),
}
for name, column in columns.items():
    put(name, pa.table({"value": column}))
    back = query(f'SELECT * FROM "{name}"')["value"].to_pylist()
    assert back == column.to_pylist(), (name, back)

put("empty", pa.table({"n": pa.array([], pa.int32())}))
assert query("SELECT count(n) AS n FROM empty").to_pylist() == [{"n": 0}]

assert "NAME_TAKEN" in refusal(lambda: put("empty", pa.table({"n": [1]})))
assert "in the column wide" in refusal(lambda: put("t", pa.table({"wide": pa.array([1], pa.decimal256(50))})))
zstd = flight.FlightCallOptions(write_options=pa.ipc.IpcWriteOptions(compression="zstd"))
assert "compressed batches" in refusal(lambda: put("t", pa.table({"n": [1]}), zstd))
deltas = flight.FlightCallOptions(write_options=pa.ipc.IpcWriteOptions(emit_dictionary_deltas=True))
growing = pa.chunked_array([pa.DictionaryArray.from_arrays([0, 1], list(letters)) for letters in ("ab", "abcd")])
assert "dictionary deltas" in refusal(lambda: put("t", pa.table({"letter": growing}), deltas))
nested = pa.ListArray.from_arrays([0, 1], pa.array(["a"]).dictionary_encode())
assert "dictionary inside" in refusal(lambda: put("t", pa.table({"letters": nested})))
narrow = refusal(lambda: put("t", pa.table({"narrow": pa.array([1], pa.decimal64(9))})))
assert "UNSUPPORTED" in narrow and "decimal" in narrow, narrow
beyond = pa.DictionaryArray.from_arrays([2], [7, 8], safe=False)
assert "dictionary lacks" in refusal(lambda: put("t", pa.table({"code": beyond})))
assert "There is no table t" in refusal(lambda: query("TABLE t"))
assert ["temp", "empty"] in [[part.decode() for part in info.descriptor.path] for info in client.list_flights()]
print("All is well")
