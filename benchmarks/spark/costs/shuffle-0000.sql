SELECT sum(l_orderkey) AS orders, sum(l_partkey) AS parts, sum(l_suppkey) AS suppliers, max(l_extendedprice) AS price
FROM lineitem
