SELECT sum(id) AS total FROM range(0, 2000, 1, 2000)
