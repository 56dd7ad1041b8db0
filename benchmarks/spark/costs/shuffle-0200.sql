SELECT sum(l_orderkey) AS orders, sum(l_partkey) AS parts, sum(l_suppkey) AS suppliers, max(l_extendedprice) AS price
FROM (SELECT /*+ REPARTITION(200, l_partkey) */ l_orderkey, l_partkey, l_suppkey, l_extendedprice FROM lineitem)
