-- Run once, after dbt's last run. A marker row says only that its key was absent, and the gap that it leaves says the same.
CREATE TABLE orders_snapshot_markers AS
SELECT * FROM orders_snapshot WHERE dbt_is_deleted = 'True';

DELETE FROM orders_snapshot WHERE dbt_is_deleted = 'True';
