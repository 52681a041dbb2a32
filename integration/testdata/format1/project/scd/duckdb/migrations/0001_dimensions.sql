-- Apply this once, after the migration before it, with a client that stops at the first error.

BEGIN;

-- prepare
CREATE SEQUENCE IF NOT EXISTS dim_customer_seq;

-- dimension
-- One row for each version of a key.
CREATE TABLE IF NOT EXISTS dim_customer (
    customer_sk    BIGINT NOT NULL,
    customer_dk    BIGINT NOT NULL,
    tenant         VARCHAR NOT NULL,
    code           VARCHAR NOT NULL,
    born           INTEGER NOT NULL,
    name           VARCHAR NOT NULL,
    email          VARCHAR,
    street         VARCHAR,
    city           VARCHAR NOT NULL,
    tier           VARCHAR NOT NULL,
    previous_tier  VARCHAR,
    region         VARCHAR NOT NULL,
    current_region VARCHAR NOT NULL,
    batch          INTEGER NOT NULL,
    note           VARCHAR NOT NULL,
    area_sk        integer,
    valid_from     TIMESTAMP NOT NULL,
    valid_to       TIMESTAMP NOT NULL,
    is_current     BOOLEAN NOT NULL,
    is_inferred    BOOLEAN NOT NULL,
    created_at     TIMESTAMP NOT NULL,
    updated_at     TIMESTAMP NOT NULL,
    PRIMARY KEY (customer_sk)
);

-- staging
-- Fill this for a script or for LoadStaged. It takes any value; a load checks them.
CREATE TABLE IF NOT EXISTS stg_customer (
    tenant VARCHAR,
    code   VARCHAR,
    born   BIGINT,
    name   VARCHAR,
    email  VARCHAR,
    street VARCHAR,
    city   VARCHAR,
    tier   VARCHAR,
    region VARCHAR,
    batch  BIGINT,
    gone   BOOLEAN,
    note   VARCHAR
);

-- current rows
-- One row for each live key.
CREATE TABLE IF NOT EXISTS customer_current (
    tenant         VARCHAR NOT NULL,
    code           VARCHAR NOT NULL,
    customer_sk    BIGINT NOT NULL,
    customer_dk    BIGINT NOT NULL,
    born           INTEGER NOT NULL,
    name           VARCHAR NOT NULL,
    email          VARCHAR,
    street         VARCHAR,
    city           VARCHAR NOT NULL,
    tier           VARCHAR NOT NULL,
    previous_tier  VARCHAR,
    region         VARCHAR NOT NULL,
    current_region VARCHAR NOT NULL,
    batch          INTEGER NOT NULL,
    note           VARCHAR NOT NULL,
    valid_from     TIMESTAMP NOT NULL,
    is_inferred    BOOLEAN NOT NULL
);

-- state
-- One row: the format of these tables, a digest of their shape, and a counter to lock.
CREATE TABLE IF NOT EXISTS dim_customer_state (
    format           SMALLINT NOT NULL,
    fingerprint      VARCHAR NOT NULL,
    turn             BIGINT NOT NULL,
    last_durable_key BIGINT NOT NULL
);

-- shape
-- What the tables were made for, so that a loader can say how it differs.
CREATE TABLE IF NOT EXISTS dim_customer_shape (
    item       VARCHAR NOT NULL,
    definition VARCHAR NOT NULL
);

-- loads
-- One row for each committed load.
CREATE TABLE IF NOT EXISTS dim_customer_loads (
    load_id           BIGINT NOT NULL,
    started_at        TIMESTAMP NOT NULL,
    finished_at       TIMESTAMP NOT NULL,
    effective_at      TIMESTAMP NOT NULL,
    is_snapshot       SMALLINT NOT NULL,
    allow_mass_delete SMALLINT NOT NULL,
    new_keys          BIGINT NOT NULL,
    changed_keys      BIGINT NOT NULL,
    overwritten_keys  BIGINT NOT NULL,
    deleted_keys      BIGINT NOT NULL,
    unchanged_keys    BIGINT NOT NULL,
    max_rejects       BIGINT,
    rejected_rows     BIGINT,
    undo_depth        BIGINT,
    undone_at         TIMESTAMP,
    scope_tenant      VARCHAR,
    PRIMARY KEY (load_id)
);

-- rejects
-- Bad rows that loads have set aside.
CREATE TABLE IF NOT EXISTS dim_customer_rejects (
    scd_load_id BIGINT NOT NULL,
    scd_cause   VARCHAR NOT NULL,
    tenant      VARCHAR,
    code        VARCHAR,
    born        BIGINT,
    name        VARCHAR,
    email       VARCHAR,
    street      VARCHAR,
    city        VARCHAR,
    tier        VARCHAR,
    region      VARCHAR,
    batch       BIGINT,
    gone        BOOLEAN,
    note        VARCHAR
);

-- forgotten
-- The keys whose personal values are erased.
CREATE TABLE IF NOT EXISTS dim_customer_forgotten (
    tenant VARCHAR NOT NULL,
    code   VARCHAR NOT NULL
);

-- undo keys
-- The keys that recent loads touched.
CREATE TABLE IF NOT EXISTS dim_customer_undo_keys (
    scd_load_id BIGINT NOT NULL,
    tenant      VARCHAR NOT NULL,
    code        VARCHAR NOT NULL
);

-- undo
-- Their versions before each load.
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
    note           VARCHAR,
    valid_from     TIMESTAMP,
    valid_to       TIMESTAMP,
    is_current     BOOLEAN,
    is_inferred    BOOLEAN,
    created_at     TIMESTAMP,
    updated_at     TIMESTAMP
);

-- removed
-- The surrogates that undone loads had added.
CREATE TABLE IF NOT EXISTS dim_customer_removed (
    load_id   BIGINT NOT NULL,
    surrogate BIGINT NOT NULL
);

-- view
-- The current version of each key.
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

-- start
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

COMMENT ON COLUMN dim_customer.note IS 'Type 1: overwritten.';

COMMENT ON COLUMN dim_customer.area_sk IS 'Not managed: a new version copies it from the one before.';

COMMENT ON COLUMN dim_customer.valid_from IS 'The version is valid from this.';

COMMENT ON COLUMN dim_customer.valid_to IS 'The version is valid until just before this.';

COMMENT ON COLUMN dim_customer.is_current IS 'Marks the current version.';

COMMENT ON COLUMN dim_customer.is_inferred IS 'Marks a placeholder.';

COMMENT ON COLUMN dim_customer.created_at IS 'When a load added the row.';

COMMENT ON COLUMN dim_customer.updated_at IS 'When a load last wrote the row.';

-- A table that already has rows is left alone, and no load runs on it, until the settings say that it is adopted.
-- The unknown member, for facts that find no version. No load touches it.
INSERT INTO dim_customer (
    customer_sk,
    customer_dk,
    tenant,
    code,
    born,
    name,
    email,
    street,
    city,
    tier,
    previous_tier,
    region,
    current_region,
    batch,
    note,
    valid_from,
    valid_to,
    is_current,
    is_inferred,
    created_at,
    updated_at
)
SELECT -1,
       -1,
       '?',
       '?',
       0,
       '',
       NULL,
       NULL,
       '',
       '',
       NULL,
       '',
       '',
       0,
       '',
       TIMESTAMP '1900-01-01 00:00:00',
       TIMESTAMP '9999-12-31 00:00:00',
       TRUE,
       FALSE,
       make_timestamp(epoch_us(now())),
       make_timestamp(epoch_us(now()))
WHERE NOT EXISTS (SELECT 1 FROM dim_customer dim WHERE dim.customer_sk = -1);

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
WHERE NOT EXISTS (SELECT 1 FROM dim_customer_shape shape)
  AND NOT EXISTS (SELECT 1 FROM dim_customer_state state)
  AND NOT EXISTS (SELECT 1 FROM dim_customer dim WHERE dim.customer_sk <> -1);

INSERT INTO dim_customer_state (format, fingerprint, turn, last_durable_key)
SELECT 1, 'e70e385dc8aac0762f7f1f7b', 0, (SELECT COALESCE(MAX(CASE WHEN dim.customer_dk > 0 THEN dim.customer_dk END), 0) FROM dim_customer dim)
WHERE NOT EXISTS (SELECT 1 FROM dim_customer_state state)
  AND NOT EXISTS (SELECT 1 FROM dim_customer dim WHERE dim.customer_sk <> -1);

-- prepare
CREATE SEQUENCE IF NOT EXISTS dim_supplier_seq;

-- dimension
-- One row for each version of a key.
CREATE TABLE IF NOT EXISTS dim_supplier (
    supplier_sk    BIGINT DEFAULT nextval('dim_supplier_seq'),
    supplier_dk    BIGINT NOT NULL,
    tenant         VARCHAR NOT NULL,
    code           VARCHAR NOT NULL,
    born           INTEGER NOT NULL,
    name           VARCHAR NOT NULL,
    email          VARCHAR,
    street         VARCHAR,
    city           VARCHAR NOT NULL,
    tier           VARCHAR NOT NULL,
    previous_tier  VARCHAR,
    region         VARCHAR NOT NULL,
    current_region VARCHAR NOT NULL,
    batch          INTEGER NOT NULL,
    credit         DECIMAL(8,2) NOT NULL,
    changed        TIMESTAMP NOT NULL,
    "position"     BIGINT NOT NULL,
    area_sk        integer,
    valid_from     TIMESTAMP NOT NULL,
    valid_to       TIMESTAMP NOT NULL,
    is_current     BOOLEAN NOT NULL,
    is_inferred    BOOLEAN NOT NULL,
    created_at     TIMESTAMP NOT NULL,
    updated_at     TIMESTAMP NOT NULL,
    PRIMARY KEY (supplier_sk)
);

-- staging
-- Fill this for a script or for LoadStaged. It takes any value; a load checks them.
CREATE TABLE IF NOT EXISTS stg_supplier (
    tenant     VARCHAR,
    code       VARCHAR,
    born       BIGINT,
    name       VARCHAR,
    email      VARCHAR,
    street     VARCHAR,
    city       VARCHAR,
    tier       VARCHAR,
    region     VARCHAR,
    batch      BIGINT,
    gone       BOOLEAN,
    credit     DECIMAL(38,2),
    changed    TIMESTAMP,
    "position" BIGINT
);

-- current rows
-- One row for each live key.
CREATE TABLE IF NOT EXISTS supplier_current (
    tenant         VARCHAR NOT NULL,
    code           VARCHAR NOT NULL,
    supplier_sk    BIGINT NOT NULL,
    supplier_dk    BIGINT NOT NULL,
    born           INTEGER NOT NULL,
    name           VARCHAR NOT NULL,
    email          VARCHAR,
    street         VARCHAR,
    city           VARCHAR NOT NULL,
    tier           VARCHAR NOT NULL,
    previous_tier  VARCHAR,
    region         VARCHAR NOT NULL,
    current_region VARCHAR NOT NULL,
    batch          INTEGER NOT NULL,
    credit         DECIMAL(8,2) NOT NULL,
    changed        TIMESTAMP NOT NULL,
    "position"     BIGINT NOT NULL,
    valid_from     TIMESTAMP NOT NULL,
    is_inferred    BOOLEAN NOT NULL
);

-- seen
-- Every row loaded, so that a late one finds its place.
CREATE TABLE IF NOT EXISTS dim_supplier_seen (
    tenant      VARCHAR NOT NULL,
    code        VARCHAR NOT NULL,
    changed     TIMESTAMP NOT NULL,
    "position"  BIGINT NOT NULL,
    street      VARCHAR,
    city        VARCHAR,
    tier        VARCHAR,
    region      VARCHAR,
    batch       INTEGER,
    credit      DECIMAL(8,2),
    scd_deleted SMALLINT NOT NULL,
    scd_sk      BIGINT,
    CHECK (scd_deleted = 1 OR scd_sk IS NOT NULL)
);

-- state
-- One row: the format of these tables, a digest of their shape, and a counter to lock.
CREATE TABLE IF NOT EXISTS dim_supplier_state (
    format           SMALLINT NOT NULL,
    fingerprint      VARCHAR NOT NULL,
    turn             BIGINT NOT NULL,
    last_durable_key BIGINT NOT NULL
);

-- shape
-- What the tables were made for, so that a loader can say how it differs.
CREATE TABLE IF NOT EXISTS dim_supplier_shape (
    item       VARCHAR NOT NULL,
    definition VARCHAR NOT NULL
);

-- loads
-- One row for each committed load.
CREATE TABLE IF NOT EXISTS dim_supplier_loads (
    load_id           BIGINT NOT NULL,
    started_at        TIMESTAMP NOT NULL,
    finished_at       TIMESTAMP NOT NULL,
    effective_at      TIMESTAMP NOT NULL,
    is_snapshot       SMALLINT NOT NULL,
    allow_mass_delete SMALLINT NOT NULL,
    new_keys          BIGINT NOT NULL,
    changed_keys      BIGINT NOT NULL,
    overwritten_keys  BIGINT NOT NULL,
    deleted_keys      BIGINT NOT NULL,
    unchanged_keys    BIGINT NOT NULL,
    max_rejects       BIGINT,
    rejected_rows     BIGINT,
    undo_depth        BIGINT,
    undone_at         TIMESTAMP,
    scope_tenant      VARCHAR,
    PRIMARY KEY (load_id)
);

-- rejects
-- Bad rows that loads have set aside.
CREATE TABLE IF NOT EXISTS dim_supplier_rejects (
    scd_load_id BIGINT NOT NULL,
    scd_cause   VARCHAR NOT NULL,
    tenant      VARCHAR,
    code        VARCHAR,
    born        BIGINT,
    name        VARCHAR,
    email       VARCHAR,
    street      VARCHAR,
    city        VARCHAR,
    tier        VARCHAR,
    region      VARCHAR,
    batch       BIGINT,
    gone        BOOLEAN,
    credit      DECIMAL(38,2),
    changed     TIMESTAMP,
    "position"  BIGINT
);

-- forgotten
-- The keys whose personal values are erased.
CREATE TABLE IF NOT EXISTS dim_supplier_forgotten (
    tenant VARCHAR NOT NULL,
    code   VARCHAR NOT NULL
);

-- undo keys
-- The keys that recent loads touched.
CREATE TABLE IF NOT EXISTS dim_supplier_undo_keys (
    scd_load_id BIGINT NOT NULL,
    tenant      VARCHAR NOT NULL,
    code        VARCHAR NOT NULL
);

-- undo
-- Their versions before each load.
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

-- removed
-- The surrogates that undone loads had added.
CREATE TABLE IF NOT EXISTS dim_supplier_removed (
    load_id   BIGINT NOT NULL,
    surrogate BIGINT NOT NULL
);

-- undo seen
-- Their remembered rows before each load.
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
    credit      DECIMAL(8,2),
    scd_deleted SMALLINT NOT NULL,
    scd_sk      BIGINT
);

-- view
-- The current version of each key.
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

-- start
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

-- A table that already has rows is left alone, and no load runs on it, until the settings say that it is adopted.
-- The unknown member, for facts that find no version. No load touches it.
INSERT INTO dim_supplier (
    supplier_sk,
    supplier_dk,
    tenant,
    code,
    born,
    name,
    email,
    street,
    city,
    tier,
    previous_tier,
    region,
    current_region,
    batch,
    credit,
    changed,
    "position",
    valid_from,
    valid_to,
    is_current,
    is_inferred,
    created_at,
    updated_at
)
SELECT -1,
       -1,
       '?',
       '?',
       0,
       '',
       NULL,
       NULL,
       '',
       '',
       NULL,
       '',
       '',
       0,
       0.00,
       TIMESTAMP '1900-01-01 00:00:00',
       0,
       TIMESTAMP '1900-01-01 00:00:00',
       TIMESTAMP '9999-12-31 00:00:00',
       TRUE,
       FALSE,
       make_timestamp(epoch_us(now())),
       make_timestamp(epoch_us(now()))
WHERE NOT EXISTS (SELECT 1 FROM dim_supplier dim WHERE dim.supplier_sk = -1);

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
WHERE NOT EXISTS (SELECT 1 FROM dim_supplier_shape shape)
  AND NOT EXISTS (SELECT 1 FROM dim_supplier_state state)
  AND NOT EXISTS (SELECT 1 FROM dim_supplier dim WHERE dim.supplier_sk <> -1);

INSERT INTO dim_supplier_state (format, fingerprint, turn, last_durable_key)
SELECT 1, '5d7d7ee9d20dea3b28c36985', 0, (SELECT COALESCE(MAX(CASE WHEN dim.supplier_dk > 0 THEN dim.supplier_dk END), 0) FROM dim_supplier dim)
WHERE NOT EXISTS (SELECT 1 FROM dim_supplier_state state)
  AND NOT EXISTS (SELECT 1 FROM dim_supplier dim WHERE dim.supplier_sk <> -1);

-- prepare
CREATE SEQUENCE IF NOT EXISTS dim_branch_seq;

-- dimension
-- One row for each version of a key.
CREATE TABLE IF NOT EXISTS dim_branch (
    branch_id  INTEGER DEFAULT nextval('dim_branch_seq'),
    code       VARCHAR NOT NULL,
    city       VARCHAR NOT NULL,
    start_date DATE NOT NULL,
    end_date   DATE,
    active     VARCHAR NOT NULL,
    PRIMARY KEY (branch_id)
);

-- staging
-- Fill this for a script or for LoadStaged. It takes any value; a load checks them.
CREATE TABLE IF NOT EXISTS stg_branch (
    code VARCHAR,
    city VARCHAR
);

-- state
-- One row: the format of these tables, a digest of their shape, and a counter to lock.
CREATE TABLE IF NOT EXISTS dim_branch_state (
    format      SMALLINT NOT NULL,
    fingerprint VARCHAR NOT NULL,
    turn        BIGINT NOT NULL
);

-- shape
-- What the tables were made for, so that a loader can say how it differs.
CREATE TABLE IF NOT EXISTS dim_branch_shape (
    item       VARCHAR NOT NULL,
    definition VARCHAR NOT NULL
);

-- loads
-- One row for each committed load.
CREATE TABLE IF NOT EXISTS dim_branch_loads (
    load_id           BIGINT NOT NULL,
    started_at        TIMESTAMP NOT NULL,
    finished_at       TIMESTAMP NOT NULL,
    effective_at      TIMESTAMP NOT NULL,
    is_snapshot       SMALLINT NOT NULL,
    allow_mass_delete SMALLINT NOT NULL,
    new_keys          BIGINT NOT NULL,
    changed_keys      BIGINT NOT NULL,
    overwritten_keys  BIGINT NOT NULL,
    deleted_keys      BIGINT NOT NULL,
    unchanged_keys    BIGINT NOT NULL,
    undo_depth        BIGINT,
    undone_at         TIMESTAMP,
    PRIMARY KEY (load_id)
);

-- undo keys
-- The keys that recent loads touched.
CREATE TABLE IF NOT EXISTS dim_branch_undo_keys (
    scd_load_id BIGINT NOT NULL,
    code        VARCHAR NOT NULL
);

-- undo
-- Their versions before each load.
CREATE TABLE IF NOT EXISTS dim_branch_undo (
    scd_load_id BIGINT NOT NULL,
    branch_id   INTEGER NOT NULL,
    code        VARCHAR NOT NULL,
    city        VARCHAR,
    start_date  DATE,
    end_date    DATE,
    active      VARCHAR
);

-- removed
-- The surrogates that undone loads had added.
CREATE TABLE IF NOT EXISTS dim_branch_removed (
    load_id   BIGINT NOT NULL,
    surrogate BIGINT NOT NULL
);

-- view
-- The current version of each key.
CREATE OR REPLACE VIEW dim_branch_current AS
SELECT dim.branch_id,
       dim.code,
       dim.city,
       dim.start_date,
       dim.end_date,
       dim.active
FROM dim_branch dim
WHERE dim.active = 'Y';

-- start
INSERT INTO dim_branch_shape (item, definition)
SELECT given.item, given.definition
FROM (
    SELECT 'column active' AS item, 'flag, text Y or N' AS definition UNION ALL
    SELECT 'column branch_id', 'identity int32' UNION ALL
    SELECT 'column city', 'type2 text size=8' UNION ALL
    SELECT 'column code', 'key text size=5' UNION ALL
    SELECT 'column end_date', 'end, null while open' UNION ALL
    SELECT 'column start_date', 'start' UNION ALL
    SELECT 'time_type', 'date' UNION ALL
    SELECT 'undo_loads', 'on'
) given
WHERE NOT EXISTS (SELECT 1 FROM dim_branch_shape shape)
  AND NOT EXISTS (SELECT 1 FROM dim_branch_state state);

INSERT INTO dim_branch_state (format, fingerprint, turn)
SELECT 1, '351e724a5450b0c269410115', 0
WHERE NOT EXISTS (SELECT 1 FROM dim_branch_state state);

COMMIT;
