-- Apply this once, after the migration before it, with a client that stops at the first error.

BEGIN;

-- check dim_customer
CREATE TEMPORARY TABLE customer_summary AS
SELECT 0 AS scd_load_id,
       CASE WHEN NOT EXISTS (SELECT 1 FROM dim_customer_state state WHERE state.fingerprint = 'e70e385dc8aac0762f7f1f7b')
            THEN 'schema: the tables are not as the migration before this one left them'
       END AS scd_refusal;

SELECT error(scd_refusal) FROM customer_summary WHERE scd_refusal IS NOT NULL;

DROP TABLE IF EXISTS temp.main.customer_summary;

-- change the tables
DROP VIEW dim_customer_current;

DROP TABLE dim_customer_undo_keys;

DROP TABLE dim_customer_undo;

ALTER TABLE dim_customer ADD COLUMN segment VARCHAR;

ALTER TABLE stg_customer ADD COLUMN segment VARCHAR;

ALTER TABLE customer_current ADD COLUMN segment VARCHAR;

ALTER TABLE dim_customer_rejects ADD COLUMN segment VARCHAR;

CREATE TABLE IF NOT EXISTS dim_customer_unfilled (
    tenant      VARCHAR NOT NULL,
    code        VARCHAR NOT NULL,
    scd_field   BIGINT NOT NULL,
    scd_waiting BIGINT NOT NULL
);

CREATE TABLE IF NOT EXISTS dim_customer_undo_keys (
    scd_load_id BIGINT NOT NULL,
    tenant      VARCHAR NOT NULL,
    code        VARCHAR NOT NULL
);

CREATE TABLE IF NOT EXISTS dim_customer_undo (
    scd_load_id    BIGINT NOT NULL,
    customer_sk    BIGINT NOT NULL,
    tenant         VARCHAR NOT NULL,
    code           VARCHAR NOT NULL,
    customer_dk    BIGINT,
    born           INTEGER,
    name           VARCHAR,
    email          VARCHAR,
    street         VARCHAR,
    city           VARCHAR,
    tier           VARCHAR,
    previous_tier  VARCHAR,
    region         VARCHAR,
    current_region VARCHAR,
    batch          INTEGER,
    segment        VARCHAR,
    note           VARCHAR,
    valid_from     TIMESTAMP,
    valid_to       TIMESTAMP,
    is_current     BOOLEAN,
    is_inferred    BOOLEAN,
    created_at     TIMESTAMP,
    updated_at     TIMESTAMP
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
                        AND dim.is_inferred = FALSE
GROUP BY dim.tenant, dim.code;

CREATE OR REPLACE VIEW dim_customer_current AS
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
WHERE dim.is_current = TRUE;

COMMENT ON COLUMN dim_customer.customer_sk IS 'Surrogate key.';

COMMENT ON COLUMN dim_customer.customer_dk IS 'Durable key: the same on all versions of a key.';

COMMENT ON COLUMN dim_customer.tenant IS 'Business key.';

COMMENT ON COLUMN dim_customer.code IS 'Business key.';

COMMENT ON COLUMN dim_customer.born IS 'Type 0: fixed.';

COMMENT ON COLUMN dim_customer.name IS 'Type 1: overwritten.';

COMMENT ON COLUMN dim_customer.email IS 'Type 1: overwritten. Personal data.';

COMMENT ON COLUMN dim_customer.street IS 'Type 2: a change makes a new version. Personal data.';

COMMENT ON COLUMN dim_customer.city IS 'Type 2: a change makes a new version.';

COMMENT ON COLUMN dim_customer.tier IS 'Type 3: overwritten, keeping the previous value.';

COMMENT ON COLUMN dim_customer.previous_tier IS 'The last different value of tier.';

COMMENT ON COLUMN dim_customer.region IS 'Type 6: a change makes a new version.';

COMMENT ON COLUMN dim_customer.current_region IS 'The key''s latest value of region.';

COMMENT ON COLUMN dim_customer.batch IS 'Carried from the row that began the version.';

COMMENT ON COLUMN dim_customer.segment IS 'Type 2: a change makes a new version.';

COMMENT ON COLUMN dim_customer.note IS 'Type 1: overwritten.';

COMMENT ON COLUMN dim_customer.area_sk IS 'Not managed: a new version copies it from the one before.';

COMMENT ON COLUMN dim_customer.valid_from IS 'The version is valid from this.';

COMMENT ON COLUMN dim_customer.valid_to IS 'The version is valid until just before this.';

COMMENT ON COLUMN dim_customer.is_current IS 'Marks the current version.';

COMMENT ON COLUMN dim_customer.is_inferred IS 'Marks a placeholder.';

COMMENT ON COLUMN dim_customer.created_at IS 'When a load added the row.';

COMMENT ON COLUMN dim_customer.updated_at IS 'When a load last wrote the row.';

-- record the new shape
-- Loads from before a migration cannot be undone.
UPDATE dim_customer_loads SET undo_depth = NULL;

MERGE INTO customer_current cur
USING dim_customer dim
   ON cur.tenant = dim.tenant
  AND cur.code = dim.code
  AND dim.customer_sk <> -1
  AND dim.is_current = TRUE
WHEN MATCHED THEN
    UPDATE SET customer_sk = dim.customer_sk,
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
               is_inferred = dim.is_inferred;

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
CREATE TEMPORARY TABLE supplier_summary AS
SELECT 0 AS scd_load_id,
       CASE WHEN NOT EXISTS (SELECT 1 FROM dim_supplier_state state WHERE state.fingerprint = '5d7d7ee9d20dea3b28c36985')
            THEN 'schema: the tables are not as the migration before this one left them'
       END AS scd_refusal;

SELECT error(scd_refusal) FROM supplier_summary WHERE scd_refusal IS NOT NULL;

DROP TABLE IF EXISTS temp.main.supplier_summary;

-- change the tables
DROP VIEW dim_supplier_current;

DROP TABLE dim_supplier_undo_keys;

DROP TABLE dim_supplier_undo;

DROP TABLE dim_supplier_undo_seen;

ALTER TABLE dim_supplier ADD COLUMN segment VARCHAR;

ALTER TABLE stg_supplier ADD COLUMN segment VARCHAR;

ALTER TABLE supplier_current ADD COLUMN segment VARCHAR;

ALTER TABLE dim_supplier_seen ADD COLUMN segment VARCHAR;

ALTER TABLE dim_supplier_rejects ADD COLUMN segment VARCHAR;

CREATE TABLE IF NOT EXISTS dim_supplier_unfilled (
    tenant      VARCHAR NOT NULL,
    code        VARCHAR NOT NULL,
    scd_field   BIGINT NOT NULL,
    scd_waiting BIGINT NOT NULL,
    scd_since   TIMESTAMP NOT NULL
);

CREATE TABLE IF NOT EXISTS dim_supplier_undo_keys (
    scd_load_id BIGINT NOT NULL,
    tenant      VARCHAR NOT NULL,
    code        VARCHAR NOT NULL
);

CREATE TABLE IF NOT EXISTS dim_supplier_undo (
    scd_load_id    BIGINT NOT NULL,
    supplier_sk    BIGINT NOT NULL,
    tenant         VARCHAR NOT NULL,
    code           VARCHAR NOT NULL,
    supplier_dk    BIGINT,
    born           INTEGER,
    name           VARCHAR,
    email          VARCHAR,
    street         VARCHAR,
    city           VARCHAR,
    tier           VARCHAR,
    previous_tier  VARCHAR,
    region         VARCHAR,
    current_region VARCHAR,
    batch          INTEGER,
    segment        VARCHAR,
    credit         DECIMAL(8,2),
    changed        TIMESTAMP,
    "position"     BIGINT,
    valid_from     TIMESTAMP,
    valid_to       TIMESTAMP,
    is_current     BOOLEAN,
    is_inferred    BOOLEAN,
    created_at     TIMESTAMP,
    updated_at     TIMESTAMP
);

CREATE TABLE IF NOT EXISTS dim_supplier_undo_seen (
    scd_load_id BIGINT NOT NULL,
    tenant      VARCHAR NOT NULL,
    code        VARCHAR NOT NULL,
    changed     TIMESTAMP NOT NULL,
    "position"  BIGINT NOT NULL,
    street      VARCHAR,
    city        VARCHAR,
    tier        VARCHAR,
    region      VARCHAR,
    batch       INTEGER,
    segment     VARCHAR,
    credit      DECIMAL(8,2),
    scd_deleted SMALLINT NOT NULL,
    scd_sk      BIGINT
);

MERGE INTO dim_supplier_seen seen
USING dim_supplier dim
   ON seen.scd_sk = dim.supplier_sk
WHEN MATCHED THEN
    UPDATE SET segment = dim.segment;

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

CREATE OR REPLACE VIEW dim_supplier_current AS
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
       dim."position",
       dim.area_sk,
       dim.valid_from,
       dim.valid_to,
       dim.is_current,
       dim.is_inferred,
       dim.created_at,
       dim.updated_at
FROM dim_supplier dim
WHERE dim.is_current = TRUE;

COMMENT ON COLUMN dim_supplier.supplier_sk IS 'Surrogate key.';

COMMENT ON COLUMN dim_supplier.supplier_dk IS 'Durable key: the same on all versions of a key.';

COMMENT ON COLUMN dim_supplier.tenant IS 'Business key.';

COMMENT ON COLUMN dim_supplier.code IS 'Business key.';

COMMENT ON COLUMN dim_supplier.born IS 'Type 0: fixed.';

COMMENT ON COLUMN dim_supplier.name IS 'Type 1: overwritten.';

COMMENT ON COLUMN dim_supplier.email IS 'Type 1: overwritten. Personal data.';

COMMENT ON COLUMN dim_supplier.street IS 'Type 2: a change makes a new version. Personal data.';

COMMENT ON COLUMN dim_supplier.city IS 'Type 2: a change makes a new version.';

COMMENT ON COLUMN dim_supplier.tier IS 'Type 3: overwritten, keeping the previous value.';

COMMENT ON COLUMN dim_supplier.previous_tier IS 'The last different value of tier.';

COMMENT ON COLUMN dim_supplier.region IS 'Type 6: a change makes a new version.';

COMMENT ON COLUMN dim_supplier.current_region IS 'The key''s latest value of region.';

COMMENT ON COLUMN dim_supplier.batch IS 'Carried from the row that began the version.';

COMMENT ON COLUMN dim_supplier.segment IS 'Type 2: a change makes a new version.';

COMMENT ON COLUMN dim_supplier.credit IS 'Type 2: a change makes a new version.';

COMMENT ON COLUMN dim_supplier.changed IS 'When the source changed.';

COMMENT ON COLUMN dim_supplier."position" IS 'Orders rows of one time.';

COMMENT ON COLUMN dim_supplier.area_sk IS 'Not managed: a new version copies it from the one before.';

COMMENT ON COLUMN dim_supplier.valid_from IS 'The version is valid from this.';

COMMENT ON COLUMN dim_supplier.valid_to IS 'The version is valid until just before this.';

COMMENT ON COLUMN dim_supplier.is_current IS 'Marks the current version.';

COMMENT ON COLUMN dim_supplier.is_inferred IS 'Marks a placeholder.';

COMMENT ON COLUMN dim_supplier.created_at IS 'When a load added the row.';

COMMENT ON COLUMN dim_supplier.updated_at IS 'When a load last wrote the row.';

-- record the new shape
-- Loads from before a migration cannot be undone.
UPDATE dim_supplier_loads SET undo_depth = NULL;

MERGE INTO supplier_current cur
USING dim_supplier dim
   ON cur.tenant = dim.tenant
  AND cur.code = dim.code
  AND dim.supplier_sk <> -1
  AND dim.is_current = TRUE
WHEN MATCHED THEN
    UPDATE SET supplier_sk = dim.supplier_sk,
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
               "position" = dim."position",
               valid_from = dim.valid_from,
               is_inferred = dim.is_inferred;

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
