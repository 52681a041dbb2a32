-- Apply this once, after the migration before it, with a client that stops at the first error.

BEGIN IMMEDIATE;

-- check dim_customer
CREATE TEMPORARY TABLE customer_summary (
    scd_load_id INTEGER,
    scd_refusal TEXT
);

INSERT INTO customer_summary (
    scd_load_id,
    scd_refusal
)
SELECT 0 AS scd_load_id,
       CASE WHEN NOT EXISTS (SELECT 1 FROM dim_customer_state state WHERE state.fingerprint = 'e70e385dc8aac0762f7f1f7b')
            THEN 'schema: the tables are not as the migration before this one left them'
       END AS scd_refusal;

-- The message is no JSON path, so SQLite fails and quotes it.
SELECT json_extract('{}', scd_refusal) FROM customer_summary WHERE scd_refusal IS NOT NULL;

DROP TABLE IF EXISTS temp.customer_summary;

-- change the tables
DROP VIEW dim_customer_current;

DROP TABLE dim_customer_undo_keys;

DROP TABLE dim_customer_undo;

ALTER TABLE dim_customer ADD COLUMN segment TEXT;

ALTER TABLE stg_customer ADD COLUMN segment TEXT;

ALTER TABLE customer_current ADD COLUMN segment TEXT;

ALTER TABLE dim_customer_rejects ADD COLUMN segment TEXT;

CREATE TABLE IF NOT EXISTS dim_customer_unfilled (
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    scd_field   INTEGER NOT NULL,
    scd_waiting INTEGER NOT NULL,
    PRIMARY KEY (tenant, code, scd_field)
);

CREATE TABLE IF NOT EXISTS dim_customer_undo_keys (
    scd_load_id INTEGER NOT NULL,
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    PRIMARY KEY (scd_load_id, tenant, code)
);

CREATE TABLE IF NOT EXISTS dim_customer_undo (
    scd_load_id    INTEGER NOT NULL,
    customer_sk    INTEGER NOT NULL,
    tenant         TEXT NOT NULL,
    code           TEXT NOT NULL,
    customer_dk    INTEGER,
    born           INTEGER,
    name           TEXT,
    email          TEXT,
    street         TEXT,
    city           TEXT,
    tier           TEXT,
    previous_tier  TEXT,
    region         TEXT,
    current_region TEXT,
    batch          INTEGER,
    segment        TEXT,
    note           TEXT,
    valid_from     TEXT,
    valid_to       TEXT,
    is_current     INTEGER,
    is_inferred    INTEGER,
    created_at     TEXT,
    updated_at     TEXT,
    PRIMARY KEY (scd_load_id, customer_sk)
);

-- The stored versions have no segment yet.
DELETE FROM dim_customer_unfilled WHERE scd_field = 1;

INSERT INTO dim_customer_unfilled (
    tenant,
    code,
    scd_field,
    scd_waiting
)
SELECT dim.tenant,
       dim.code,
       1,
       1
FROM dim_customer dim WHERE dim.customer_sk <> -1
                        AND dim.is_inferred = 0
GROUP BY dim.tenant, dim.code;

CREATE VIEW IF NOT EXISTS dim_customer_current AS
SELECT dim.customer_sk,
       dim.customer_dk,
       dim.tenant,
       dim.code,
       dim.born,
       dim.name,
       dim.email,
       dim.street,
       dim.city,
       dim.tier,
       dim.previous_tier,
       dim.region,
       dim.current_region,
       dim.batch,
       dim.segment,
       dim.note,
       dim.area_sk,
       dim.valid_from,
       dim.valid_to,
       dim.is_current,
       dim.is_inferred,
       dim.created_at,
       dim.updated_at
FROM dim_customer dim
WHERE dim.is_current = 1;

-- record the new shape
-- Loads from before a migration cannot be undone.
UPDATE dim_customer_loads SET undo_depth = NULL;

UPDATE customer_current AS cur
SET customer_sk = dim.customer_sk,
    customer_dk = dim.customer_dk,
    born = dim.born,
    name = dim.name,
    email = dim.email,
    street = dim.street,
    city = dim.city,
    tier = dim.tier,
    previous_tier = dim.previous_tier,
    region = dim.region,
    current_region = dim.current_region,
    batch = dim.batch,
    segment = dim.segment,
    note = dim.note,
    valid_from = dim.valid_from,
    is_inferred = dim.is_inferred
FROM dim_customer dim
WHERE cur.tenant = dim.tenant
  AND cur.code = dim.code
  AND dim.customer_sk <> -1
  AND dim.is_current = 1;

DELETE FROM dim_customer_shape;

INSERT INTO dim_customer_shape (item, definition)
SELECT given.item, given.definition
FROM (
    SELECT 'column area_sk' AS item, 'unmanaged integer' AS definition UNION ALL
    SELECT 'column batch', 'carry int from -2147483648 to 2147483647' UNION ALL
    SELECT 'column born', 'type0 int from -2147483648 to 2147483647' UNION ALL
    SELECT 'column city', 'type2 text size=8' UNION ALL
    SELECT 'column code', 'key text size=5' UNION ALL
    SELECT 'column created_at', 'created' UNION ALL
    SELECT 'column customer_dk', 'durable key' UNION ALL
    SELECT 'column customer_sk', 'sequence int64' UNION ALL
    SELECT 'column email', 'type1 text size=20 pii' UNION ALL
    SELECT 'column gone', 'deleted bool' UNION ALL
    SELECT 'column is_current', 'flag, bool true or false' UNION ALL
    SELECT 'column is_inferred', 'marks inferred members' UNION ALL
    SELECT 'column name', 'type1 text size=20' UNION ALL
    SELECT 'column note', 'type1 text size=8 scope=current' UNION ALL
    SELECT 'column region', 'type6 text size=8' UNION ALL
    SELECT 'column segment', 'type2 text size=8 or null' UNION ALL
    SELECT 'column street', 'type2 text size=20 pii' UNION ALL
    SELECT 'column tenant', 'key text size=5' UNION ALL
    SELECT 'column tier', 'type3 text size=8' UNION ALL
    SELECT 'column updated_at', 'updated' UNION ALL
    SELECT 'column valid_from', 'start' UNION ALL
    SELECT 'column valid_to', 'end, 9999-12-31 00:00:00 while open' UNION ALL
    SELECT 'current_table', 'customer_current' UNION ALL
    SELECT 'first_valid_from', '1900-01-01 00:00:00' UNION ALL
    SELECT 'rejects', 'true' UNION ALL
    SELECT 'scope', 'tenant' UNION ALL
    SELECT 'undo_loads', 'on' UNION ALL
    SELECT 'unknown_member', '-1'
) given
WHERE NOT EXISTS (SELECT 1 FROM dim_customer_shape shape);

UPDATE dim_customer_state
SET fingerprint = '06484cee4de878350ecef563';

-- check dim_supplier
CREATE TEMPORARY TABLE supplier_summary (
    scd_load_id INTEGER,
    scd_refusal TEXT
);

INSERT INTO supplier_summary (
    scd_load_id,
    scd_refusal
)
SELECT 0 AS scd_load_id,
       CASE WHEN NOT EXISTS (SELECT 1 FROM dim_supplier_state state WHERE state.fingerprint = '5d7d7ee9d20dea3b28c36985')
            THEN 'schema: the tables are not as the migration before this one left them'
       END AS scd_refusal;

-- The message is no JSON path, so SQLite fails and quotes it.
SELECT json_extract('{}', scd_refusal) FROM supplier_summary WHERE scd_refusal IS NOT NULL;

DROP TABLE IF EXISTS temp.supplier_summary;

-- change the tables
DROP VIEW dim_supplier_current;

DROP TABLE dim_supplier_undo_keys;

DROP TABLE dim_supplier_undo;

DROP TABLE dim_supplier_undo_seen;

ALTER TABLE dim_supplier ADD COLUMN segment TEXT;

ALTER TABLE stg_supplier ADD COLUMN segment TEXT;

ALTER TABLE supplier_current ADD COLUMN segment TEXT;

ALTER TABLE dim_supplier_seen ADD COLUMN segment TEXT;

ALTER TABLE dim_supplier_rejects ADD COLUMN segment TEXT;

CREATE TABLE IF NOT EXISTS dim_supplier_unfilled (
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    scd_field   INTEGER NOT NULL,
    scd_waiting INTEGER NOT NULL,
    scd_since   TEXT NOT NULL,
    PRIMARY KEY (tenant, code, scd_field)
);

CREATE TABLE IF NOT EXISTS dim_supplier_undo_keys (
    scd_load_id INTEGER NOT NULL,
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    PRIMARY KEY (scd_load_id, tenant, code)
);

CREATE TABLE IF NOT EXISTS dim_supplier_undo (
    scd_load_id    INTEGER NOT NULL,
    supplier_sk    INTEGER NOT NULL,
    tenant         TEXT NOT NULL,
    code           TEXT NOT NULL,
    supplier_dk    INTEGER,
    born           INTEGER,
    name           TEXT,
    email          TEXT,
    street         TEXT,
    city           TEXT,
    tier           TEXT,
    previous_tier  TEXT,
    region         TEXT,
    current_region TEXT,
    batch          INTEGER,
    segment        TEXT,
    credit         TEXT,
    changed        TEXT,
    position       INTEGER,
    valid_from     TEXT,
    valid_to       TEXT,
    is_current     INTEGER,
    is_inferred    INTEGER,
    created_at     TEXT,
    updated_at     TEXT,
    PRIMARY KEY (scd_load_id, supplier_sk)
);

CREATE TABLE IF NOT EXISTS dim_supplier_undo_seen (
    scd_load_id INTEGER NOT NULL,
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    changed     TEXT NOT NULL,
    position    INTEGER NOT NULL,
    street      TEXT,
    city        TEXT,
    tier        TEXT,
    region      TEXT,
    batch       INTEGER,
    segment     TEXT,
    credit      TEXT,
    scd_deleted INTEGER NOT NULL,
    scd_sk      INTEGER,
    PRIMARY KEY (scd_load_id, tenant, code, changed, position)
);

UPDATE dim_supplier_seen AS seen
SET segment = dim.segment
FROM dim_supplier dim
WHERE seen.scd_sk = dim.supplier_sk;

-- The stored versions have no segment yet.
DELETE FROM dim_supplier_unfilled WHERE scd_field = 1;

INSERT INTO dim_supplier_unfilled (
    tenant,
    code,
    scd_field,
    scd_waiting,
    scd_since
)
SELECT dim.tenant,
       dim.code,
       1,
       1,
       MAX(dim.changed)
FROM dim_supplier_seen dim
GROUP BY dim.tenant, dim.code;

CREATE VIEW IF NOT EXISTS dim_supplier_current AS
SELECT dim.supplier_sk,
       dim.supplier_dk,
       dim.tenant,
       dim.code,
       dim.born,
       dim.name,
       dim.email,
       dim.street,
       dim.city,
       dim.tier,
       dim.previous_tier,
       dim.region,
       dim.current_region,
       dim.batch,
       dim.segment,
       dim.credit,
       dim.changed,
       dim.position,
       dim.area_sk,
       dim.valid_from,
       dim.valid_to,
       dim.is_current,
       dim.is_inferred,
       dim.created_at,
       dim.updated_at
FROM dim_supplier dim
WHERE dim.is_current = 1;

-- record the new shape
-- Loads from before a migration cannot be undone.
UPDATE dim_supplier_loads SET undo_depth = NULL;

UPDATE supplier_current AS cur
SET supplier_sk = dim.supplier_sk,
    supplier_dk = dim.supplier_dk,
    born = dim.born,
    name = dim.name,
    email = dim.email,
    street = dim.street,
    city = dim.city,
    tier = dim.tier,
    previous_tier = dim.previous_tier,
    region = dim.region,
    current_region = dim.current_region,
    batch = dim.batch,
    segment = dim.segment,
    credit = dim.credit,
    changed = dim.changed,
    position = dim.position,
    valid_from = dim.valid_from,
    is_inferred = dim.is_inferred
FROM dim_supplier dim
WHERE cur.tenant = dim.tenant
  AND cur.code = dim.code
  AND dim.supplier_sk <> -1
  AND dim.is_current = 1;

DELETE FROM dim_supplier_shape;

INSERT INTO dim_supplier_shape (item, definition)
SELECT given.item, given.definition
FROM (
    SELECT 'column area_sk' AS item, 'unmanaged integer' AS definition UNION ALL
    SELECT 'column batch', 'carry int from -2147483648 to 2147483647' UNION ALL
    SELECT 'column born', 'type0 int from -2147483648 to 2147483647' UNION ALL
    SELECT 'column changed', 'time time' UNION ALL
    SELECT 'column city', 'type2 text size=8' UNION ALL
    SELECT 'column code', 'key text size=5' UNION ALL
    SELECT 'column created_at', 'created' UNION ALL
    SELECT 'column credit', 'type2 decimal precision=8 scale=2' UNION ALL
    SELECT 'column email', 'type1 text size=20 pii' UNION ALL
    SELECT 'column gone', 'deleted bool' UNION ALL
    SELECT 'column is_current', 'flag, bool true or false' UNION ALL
    SELECT 'column is_inferred', 'marks inferred members' UNION ALL
    SELECT 'column name', 'type1 text size=20' UNION ALL
    SELECT 'column position', 'sequence int' UNION ALL
    SELECT 'column region', 'type6 text size=8' UNION ALL
    SELECT 'column segment', 'type2 text size=8 or null' UNION ALL
    SELECT 'column street', 'type2 text size=20 pii' UNION ALL
    SELECT 'column supplier_dk', 'durable key' UNION ALL
    SELECT 'column supplier_sk', 'identity int64' UNION ALL
    SELECT 'column tenant', 'key text size=5' UNION ALL
    SELECT 'column tier', 'type3 text size=8' UNION ALL
    SELECT 'column updated_at', 'updated' UNION ALL
    SELECT 'column valid_from', 'start' UNION ALL
    SELECT 'column valid_to', 'end, 9999-12-31 00:00:00 while open' UNION ALL
    SELECT 'current_table', 'supplier_current' UNION ALL
    SELECT 'first_valid_from', '1900-01-01 00:00:00' UNION ALL
    SELECT 'late_window', '720h0m0s' UNION ALL
    SELECT 'rejects', 'true' UNION ALL
    SELECT 'scope', 'tenant' UNION ALL
    SELECT 'undo_loads', 'on' UNION ALL
    SELECT 'unknown_member', '-1'
) given
WHERE NOT EXISTS (SELECT 1 FROM dim_supplier_shape shape);

UPDATE dim_supplier_state
SET fingerprint = '1a7d277548b12d759b6133a7';

COMMIT;
