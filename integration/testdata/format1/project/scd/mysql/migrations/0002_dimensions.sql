-- Apply this once, after the migration before it, with a client that stops at the first error.

-- check dim_customer
CREATE TEMPORARY TABLE customer_summary (
    scd_load_id BIGINT,
    scd_refusal VARCHAR(600)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO customer_summary (
    scd_load_id,
    scd_refusal
)
SELECT 0 AS scd_load_id,
       CASE WHEN NOT EXISTS (SELECT 1 FROM dim_customer_state state WHERE state.fingerprint = 'e70e385dc8aac0762f7f1f7b')
            THEN 'schema: the tables are not as the migration before this one left them'
       END AS scd_refusal;

-- The message is no integer, so MySQL fails and quotes it.
UPDATE customer_summary SET scd_load_id = scd_refusal WHERE scd_refusal IS NOT NULL;

DROP TEMPORARY TABLE IF EXISTS customer_summary;

-- Each change commits by itself, so loads are kept out until the last.
UPDATE dim_customer_state SET fingerprint = 'migrating';

-- change the tables
DROP VIEW dim_customer_current;

DROP TABLE dim_customer_undo_keys;

DROP TABLE dim_customer_undo;

ALTER TABLE dim_customer ADD COLUMN segment VARCHAR(8);

ALTER TABLE dim_customer MODIFY segment VARCHAR(8) COMMENT 'Type 2: a change makes a new version.';

ALTER TABLE stg_customer ADD COLUMN segment LONGTEXT;

ALTER TABLE stg_customer MODIFY segment LONGTEXT;

ALTER TABLE customer_current ADD COLUMN segment VARCHAR(8);

ALTER TABLE customer_current MODIFY segment VARCHAR(8);

ALTER TABLE dim_customer_rejects ADD COLUMN segment LONGTEXT;

ALTER TABLE dim_customer_rejects MODIFY segment LONGTEXT;

CREATE TABLE IF NOT EXISTS dim_customer_unfilled (
    tenant      VARCHAR(5) NOT NULL,
    code        VARCHAR(5) NOT NULL,
    scd_field   BIGINT NOT NULL,
    scd_waiting BIGINT NOT NULL,
    PRIMARY KEY (tenant, code, scd_field)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS dim_customer_undo_keys (
    scd_load_id BIGINT NOT NULL,
    tenant      VARCHAR(5) NOT NULL,
    code        VARCHAR(5) NOT NULL,
    PRIMARY KEY (scd_load_id, tenant, code)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS dim_customer_undo (
    scd_load_id    BIGINT NOT NULL,
    customer_sk    BIGINT NOT NULL,
    tenant         VARCHAR(5) NOT NULL,
    code           VARCHAR(5) NOT NULL,
    customer_dk    BIGINT,
    born           INT,
    name           VARCHAR(20),
    email          VARCHAR(20),
    street         VARCHAR(20),
    city           VARCHAR(8),
    tier           VARCHAR(8),
    previous_tier  VARCHAR(8),
    region         VARCHAR(8),
    current_region VARCHAR(8),
    batch          INT,
    segment        VARCHAR(8),
    note           VARCHAR(8),
    valid_from     DATETIME(6),
    valid_to       DATETIME(6),
    is_current     BOOLEAN,
    is_inferred    BOOLEAN,
    created_at     DATETIME(6),
    updated_at     DATETIME(6),
    PRIMARY KEY (scd_load_id, customer_sk)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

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

-- record the new shape
-- Loads from before a migration cannot be undone.
UPDATE dim_customer_loads SET undo_depth = NULL;

UPDATE dim_customer dim
STRAIGHT_JOIN customer_current cur
   ON cur.tenant = dim.tenant
  AND cur.code = dim.code
  AND dim.customer_sk <> -1
  AND dim.is_current = TRUE
SET cur.customer_sk = dim.customer_sk,
    cur.customer_dk = dim.customer_dk,
    cur.born = dim.born,
    cur.name = dim.name,
    cur.email = dim.email,
    cur.street = dim.street,
    cur.city = dim.city,
    cur.tier = dim.tier,
    cur.previous_tier = dim.previous_tier,
    cur.region = dim.region,
    cur.current_region = dim.current_region,
    cur.batch = dim.batch,
    cur.segment = dim.segment,
    cur.note = dim.note,
    cur.valid_from = dim.valid_from,
    cur.is_inferred = dim.is_inferred;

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
    scd_load_id BIGINT,
    scd_refusal VARCHAR(600)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO supplier_summary (
    scd_load_id,
    scd_refusal
)
SELECT 0 AS scd_load_id,
       CASE WHEN NOT EXISTS (SELECT 1 FROM dim_supplier_state state WHERE state.fingerprint = '5d7d7ee9d20dea3b28c36985')
            THEN 'schema: the tables are not as the migration before this one left them'
       END AS scd_refusal;

-- The message is no integer, so MySQL fails and quotes it.
UPDATE supplier_summary SET scd_load_id = scd_refusal WHERE scd_refusal IS NOT NULL;

DROP TEMPORARY TABLE IF EXISTS supplier_summary;

-- Each change commits by itself, so loads are kept out until the last.
UPDATE dim_supplier_state SET fingerprint = 'migrating';

-- change the tables
DROP VIEW dim_supplier_current;

DROP TABLE dim_supplier_undo_keys;

DROP TABLE dim_supplier_undo;

DROP TABLE dim_supplier_undo_seen;

ALTER TABLE dim_supplier ADD COLUMN segment VARCHAR(8);

ALTER TABLE dim_supplier MODIFY segment VARCHAR(8) COMMENT 'Type 2: a change makes a new version.';

ALTER TABLE stg_supplier ADD COLUMN segment LONGTEXT;

ALTER TABLE stg_supplier MODIFY segment LONGTEXT;

ALTER TABLE supplier_current ADD COLUMN segment VARCHAR(8);

ALTER TABLE supplier_current MODIFY segment VARCHAR(8);

ALTER TABLE dim_supplier_seen ADD COLUMN segment VARCHAR(8);

ALTER TABLE dim_supplier_seen MODIFY segment VARCHAR(8);

ALTER TABLE dim_supplier_rejects ADD COLUMN segment LONGTEXT;

ALTER TABLE dim_supplier_rejects MODIFY segment LONGTEXT;

CREATE TABLE IF NOT EXISTS dim_supplier_unfilled (
    tenant      VARCHAR(5) NOT NULL,
    code        VARCHAR(5) NOT NULL,
    scd_field   BIGINT NOT NULL,
    scd_waiting BIGINT NOT NULL,
    scd_since   DATETIME(6) NOT NULL,
    PRIMARY KEY (tenant, code, scd_field)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS dim_supplier_undo_keys (
    scd_load_id BIGINT NOT NULL,
    tenant      VARCHAR(5) NOT NULL,
    code        VARCHAR(5) NOT NULL,
    PRIMARY KEY (scd_load_id, tenant, code)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS dim_supplier_undo (
    scd_load_id    BIGINT NOT NULL,
    supplier_sk    BIGINT NOT NULL,
    tenant         VARCHAR(5) NOT NULL,
    code           VARCHAR(5) NOT NULL,
    supplier_dk    BIGINT,
    born           INT,
    name           VARCHAR(20),
    email          VARCHAR(20),
    street         VARCHAR(20),
    city           VARCHAR(8),
    tier           VARCHAR(8),
    previous_tier  VARCHAR(8),
    region         VARCHAR(8),
    current_region VARCHAR(8),
    batch          INT,
    segment        VARCHAR(8),
    credit         DECIMAL(8,2),
    changed        DATETIME(6),
    position       BIGINT,
    valid_from     DATETIME(6),
    valid_to       DATETIME(6),
    is_current     BOOLEAN,
    is_inferred    BOOLEAN,
    created_at     DATETIME(6),
    updated_at     DATETIME(6),
    PRIMARY KEY (scd_load_id, supplier_sk)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE IF NOT EXISTS dim_supplier_undo_seen (
    scd_load_id BIGINT NOT NULL,
    tenant      VARCHAR(5) NOT NULL,
    code        VARCHAR(5) NOT NULL,
    changed     DATETIME(6) NOT NULL,
    position    BIGINT NOT NULL,
    street      VARCHAR(20),
    city        VARCHAR(8),
    tier        VARCHAR(8),
    region      VARCHAR(8),
    batch       INT,
    segment     VARCHAR(8),
    credit      DECIMAL(8,2),
    scd_deleted SMALLINT NOT NULL,
    scd_sk      BIGINT,
    PRIMARY KEY (scd_load_id, tenant, code, changed, position)
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

UPDATE dim_supplier dim
STRAIGHT_JOIN dim_supplier_seen seen
   ON seen.scd_sk = dim.supplier_sk
SET seen.segment = dim.segment;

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
       dim.position,
       dim.area_sk,
       dim.valid_from,
       dim.valid_to,
       dim.is_current,
       dim.is_inferred,
       dim.created_at,
       dim.updated_at
FROM dim_supplier dim
WHERE dim.is_current = TRUE;

-- record the new shape
-- Loads from before a migration cannot be undone.
UPDATE dim_supplier_loads SET undo_depth = NULL;

UPDATE dim_supplier dim
STRAIGHT_JOIN supplier_current cur
   ON cur.tenant = dim.tenant
  AND cur.code = dim.code
  AND dim.supplier_sk <> -1
  AND dim.is_current = TRUE
SET cur.supplier_sk = dim.supplier_sk,
    cur.supplier_dk = dim.supplier_dk,
    cur.born = dim.born,
    cur.name = dim.name,
    cur.email = dim.email,
    cur.street = dim.street,
    cur.city = dim.city,
    cur.tier = dim.tier,
    cur.previous_tier = dim.previous_tier,
    cur.region = dim.region,
    cur.current_region = dim.current_region,
    cur.batch = dim.batch,
    cur.segment = dim.segment,
    cur.credit = dim.credit,
    cur.changed = dim.changed,
    cur.position = dim.position,
    cur.valid_from = dim.valid_from,
    cur.is_inferred = dim.is_inferred;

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
