-- Apply this once, after the migration before it, with a client that stops at the first error.

BEGIN;

-- prepare
CREATE SEQUENCE IF NOT EXISTS dim_customer_seq;

-- dimension
-- One row for each version of a key.
CREATE TABLE IF NOT EXISTS dim_customer (
    customer_sk    bigint NOT NULL,
    customer_dk    bigint NOT NULL,
    tenant         varchar(5) NOT NULL,
    code           varchar(5) NOT NULL,
    born           integer NOT NULL,
    name           varchar(20) NOT NULL,
    email          varchar(20),
    street         varchar(20),
    city           varchar(8) NOT NULL,
    tier           varchar(8) NOT NULL,
    previous_tier  varchar(8),
    region         varchar(8) NOT NULL,
    current_region varchar(8) NOT NULL,
    batch          integer NOT NULL,
    note           varchar(8) NOT NULL,
    area_sk        integer,
    valid_from     timestamptz NOT NULL,
    valid_to       timestamptz NOT NULL,
    is_current     boolean NOT NULL,
    is_inferred    boolean NOT NULL,
    created_at     timestamptz NOT NULL,
    updated_at     timestamptz NOT NULL,
    PRIMARY KEY (customer_sk)
) WITH (fillfactor = 90);

CREATE INDEX IF NOT EXISTS dim_customer_key_idx ON dim_customer (tenant, code, valid_from);

-- staging
-- Fill this for a script or for LoadStaged. It takes any value; a load checks them.
CREATE TABLE IF NOT EXISTS stg_customer (
    tenant text,
    code   text,
    born   bigint,
    name   text,
    email  text,
    street text,
    city   text,
    tier   text,
    region text,
    batch  bigint,
    gone   boolean,
    note   text
);

-- current rows
-- One row for each live key.
CREATE TABLE IF NOT EXISTS customer_current (
    tenant         varchar(5) NOT NULL,
    code           varchar(5) NOT NULL,
    customer_sk    bigint NOT NULL,
    customer_dk    bigint NOT NULL,
    born           integer NOT NULL,
    name           varchar(20) NOT NULL,
    email          varchar(20),
    street         varchar(20),
    city           varchar(8) NOT NULL,
    tier           varchar(8) NOT NULL,
    previous_tier  varchar(8),
    region         varchar(8) NOT NULL,
    current_region varchar(8) NOT NULL,
    batch          integer NOT NULL,
    note           varchar(8) NOT NULL,
    valid_from     timestamptz NOT NULL,
    is_inferred    boolean NOT NULL,
    PRIMARY KEY (tenant, code)
);

-- state
-- One row: the format of these tables, a digest of their shape, and a counter to lock.
CREATE TABLE IF NOT EXISTS dim_customer_state (
    format           smallint NOT NULL,
    fingerprint      varchar(64) NOT NULL,
    turn             bigint NOT NULL,
    last_durable_key bigint NOT NULL,
    PRIMARY KEY (fingerprint)
);

-- shape
-- What the tables were made for, so that a loader can say how it differs.
CREATE TABLE IF NOT EXISTS dim_customer_shape (
    item       varchar(300) NOT NULL,
    definition varchar(1000) NOT NULL,
    PRIMARY KEY (item)
);

-- loads
-- One row for each committed load.
CREATE TABLE IF NOT EXISTS dim_customer_loads (
    load_id           bigint NOT NULL,
    started_at        timestamptz NOT NULL,
    finished_at       timestamptz NOT NULL,
    effective_at      timestamptz NOT NULL,
    is_snapshot       smallint NOT NULL,
    allow_mass_delete smallint NOT NULL,
    new_keys          bigint NOT NULL,
    changed_keys      bigint NOT NULL,
    overwritten_keys  bigint NOT NULL,
    deleted_keys      bigint NOT NULL,
    unchanged_keys    bigint NOT NULL,
    max_rejects       bigint,
    rejected_rows     bigint,
    undo_depth        bigint,
    undone_at         timestamptz,
    scope_tenant      varchar(5),
    PRIMARY KEY (load_id)
);

CREATE INDEX IF NOT EXISTS dim_customer_loads_idx ON dim_customer_loads (effective_at);

-- rejects
-- Bad rows that loads have set aside.
CREATE TABLE IF NOT EXISTS dim_customer_rejects (
    scd_load_id bigint NOT NULL,
    scd_cause   varchar(600) NOT NULL,
    tenant      text,
    code        text,
    born        bigint,
    name        text,
    email       text,
    street      text,
    city        text,
    tier        text,
    region      text,
    batch       bigint,
    gone        boolean,
    note        text
);

CREATE INDEX IF NOT EXISTS dim_customer_rejects_idx ON dim_customer_rejects (scd_load_id);

-- forgotten
-- The keys whose personal values are erased.
CREATE TABLE IF NOT EXISTS dim_customer_forgotten (
    tenant varchar(5) NOT NULL,
    code   varchar(5) NOT NULL,
    PRIMARY KEY (tenant, code)
);

-- undo keys
-- The keys that recent loads touched.
CREATE TABLE IF NOT EXISTS dim_customer_undo_keys (
    scd_load_id bigint NOT NULL,
    tenant      varchar(5) NOT NULL,
    code        varchar(5) NOT NULL,
    PRIMARY KEY (scd_load_id, tenant, code)
);

-- undo
-- Their versions before each load.
CREATE TABLE IF NOT EXISTS dim_customer_undo (
    scd_load_id    bigint NOT NULL,
    customer_sk    bigint NOT NULL,
    tenant         varchar(5) NOT NULL,
    code           varchar(5) NOT NULL,
    customer_dk    bigint,
    born           integer,
    name           varchar(20),
    email          varchar(20),
    street         varchar(20),
    city           varchar(8),
    tier           varchar(8),
    previous_tier  varchar(8),
    region         varchar(8),
    current_region varchar(8),
    batch          integer,
    note           varchar(8),
    valid_from     timestamptz,
    valid_to       timestamptz,
    is_current     boolean,
    is_inferred    boolean,
    created_at     timestamptz,
    updated_at     timestamptz,
    PRIMARY KEY (scd_load_id, customer_sk)
);

-- removed
-- The surrogates that undone loads had added.
CREATE TABLE IF NOT EXISTS dim_customer_removed (
    load_id   bigint NOT NULL,
    surrogate bigint NOT NULL,
    PRIMARY KEY (load_id, surrogate)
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
       '1900-01-01 00:00:00+00',
       '9999-12-31 00:00:00+00',
       TRUE,
       FALSE,
       clock_timestamp(),
       clock_timestamp()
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

-- dimension
-- One row for each version of a key.
CREATE TABLE IF NOT EXISTS dim_supplier (
    supplier_sk    bigint GENERATED BY DEFAULT AS IDENTITY,
    supplier_dk    bigint NOT NULL,
    tenant         varchar(5) NOT NULL,
    code           varchar(5) NOT NULL,
    born           integer NOT NULL,
    name           varchar(20) NOT NULL,
    email          varchar(20),
    street         varchar(20),
    city           varchar(8) NOT NULL,
    tier           varchar(8) NOT NULL,
    previous_tier  varchar(8),
    region         varchar(8) NOT NULL,
    current_region varchar(8) NOT NULL,
    batch          integer NOT NULL,
    credit         numeric(8,2) NOT NULL,
    changed        timestamptz NOT NULL,
    "position"     bigint NOT NULL,
    area_sk        integer,
    valid_from     timestamptz NOT NULL,
    valid_to       timestamptz NOT NULL,
    is_current     boolean NOT NULL,
    is_inferred    boolean NOT NULL,
    created_at     timestamptz NOT NULL,
    updated_at     timestamptz NOT NULL,
    PRIMARY KEY (supplier_sk)
) WITH (fillfactor = 90);

CREATE INDEX IF NOT EXISTS dim_supplier_key_idx ON dim_supplier (tenant, code, valid_from, "position");

-- staging
-- Fill this for a script or for LoadStaged. It takes any value; a load checks them.
CREATE TABLE IF NOT EXISTS stg_supplier (
    tenant     text,
    code       text,
    born       bigint,
    name       text,
    email      text,
    street     text,
    city       text,
    tier       text,
    region     text,
    batch      bigint,
    gone       boolean,
    credit     numeric,
    changed    timestamptz,
    "position" bigint
);

-- current rows
-- One row for each live key.
CREATE TABLE IF NOT EXISTS supplier_current (
    tenant         varchar(5) NOT NULL,
    code           varchar(5) NOT NULL,
    supplier_sk    bigint NOT NULL,
    supplier_dk    bigint NOT NULL,
    born           integer NOT NULL,
    name           varchar(20) NOT NULL,
    email          varchar(20),
    street         varchar(20),
    city           varchar(8) NOT NULL,
    tier           varchar(8) NOT NULL,
    previous_tier  varchar(8),
    region         varchar(8) NOT NULL,
    current_region varchar(8) NOT NULL,
    batch          integer NOT NULL,
    credit         numeric(8,2) NOT NULL,
    changed        timestamptz NOT NULL,
    "position"     bigint NOT NULL,
    valid_from     timestamptz NOT NULL,
    is_inferred    boolean NOT NULL,
    PRIMARY KEY (tenant, code)
);

-- seen
-- Every row loaded, so that a late one finds its place.
CREATE TABLE IF NOT EXISTS dim_supplier_seen (
    tenant      varchar(5) NOT NULL,
    code        varchar(5) NOT NULL,
    changed     timestamptz NOT NULL,
    "position"  bigint NOT NULL,
    street      varchar(20),
    city        varchar(8),
    tier        varchar(8),
    region      varchar(8),
    batch       integer,
    credit      numeric(8,2),
    scd_deleted smallint NOT NULL,
    scd_sk      bigint,
    PRIMARY KEY (tenant, code, changed, "position"),
    CHECK (scd_deleted = 1 OR scd_sk IS NOT NULL)
);

-- state
-- One row: the format of these tables, a digest of their shape, and a counter to lock.
CREATE TABLE IF NOT EXISTS dim_supplier_state (
    format           smallint NOT NULL,
    fingerprint      varchar(64) NOT NULL,
    turn             bigint NOT NULL,
    last_durable_key bigint NOT NULL,
    PRIMARY KEY (fingerprint)
);

-- shape
-- What the tables were made for, so that a loader can say how it differs.
CREATE TABLE IF NOT EXISTS dim_supplier_shape (
    item       varchar(300) NOT NULL,
    definition varchar(1000) NOT NULL,
    PRIMARY KEY (item)
);

-- loads
-- One row for each committed load.
CREATE TABLE IF NOT EXISTS dim_supplier_loads (
    load_id           bigint NOT NULL,
    started_at        timestamptz NOT NULL,
    finished_at       timestamptz NOT NULL,
    effective_at      timestamptz NOT NULL,
    is_snapshot       smallint NOT NULL,
    allow_mass_delete smallint NOT NULL,
    new_keys          bigint NOT NULL,
    changed_keys      bigint NOT NULL,
    overwritten_keys  bigint NOT NULL,
    deleted_keys      bigint NOT NULL,
    unchanged_keys    bigint NOT NULL,
    max_rejects       bigint,
    rejected_rows     bigint,
    undo_depth        bigint,
    undone_at         timestamptz,
    scope_tenant      varchar(5),
    PRIMARY KEY (load_id)
);

CREATE INDEX IF NOT EXISTS dim_supplier_loads_idx ON dim_supplier_loads (is_snapshot, effective_at);

-- rejects
-- Bad rows that loads have set aside.
CREATE TABLE IF NOT EXISTS dim_supplier_rejects (
    scd_load_id bigint NOT NULL,
    scd_cause   varchar(600) NOT NULL,
    tenant      text,
    code        text,
    born        bigint,
    name        text,
    email       text,
    street      text,
    city        text,
    tier        text,
    region      text,
    batch       bigint,
    gone        boolean,
    credit      numeric,
    changed     timestamptz,
    "position"  bigint
);

CREATE INDEX IF NOT EXISTS dim_supplier_rejects_idx ON dim_supplier_rejects (scd_load_id);

-- forgotten
-- The keys whose personal values are erased.
CREATE TABLE IF NOT EXISTS dim_supplier_forgotten (
    tenant varchar(5) NOT NULL,
    code   varchar(5) NOT NULL,
    PRIMARY KEY (tenant, code)
);

-- undo keys
-- The keys that recent loads touched.
CREATE TABLE IF NOT EXISTS dim_supplier_undo_keys (
    scd_load_id bigint NOT NULL,
    tenant      varchar(5) NOT NULL,
    code        varchar(5) NOT NULL,
    PRIMARY KEY (scd_load_id, tenant, code)
);

-- undo
-- Their versions before each load.
CREATE TABLE IF NOT EXISTS dim_supplier_undo (
    scd_load_id    bigint NOT NULL,
    supplier_sk    bigint NOT NULL,
    tenant         varchar(5) NOT NULL,
    code           varchar(5) NOT NULL,
    supplier_dk    bigint,
    born           integer,
    name           varchar(20),
    email          varchar(20),
    street         varchar(20),
    city           varchar(8),
    tier           varchar(8),
    previous_tier  varchar(8),
    region         varchar(8),
    current_region varchar(8),
    batch          integer,
    credit         numeric(8,2),
    changed        timestamptz,
    "position"     bigint,
    valid_from     timestamptz,
    valid_to       timestamptz,
    is_current     boolean,
    is_inferred    boolean,
    created_at     timestamptz,
    updated_at     timestamptz,
    PRIMARY KEY (scd_load_id, supplier_sk)
);

-- removed
-- The surrogates that undone loads had added.
CREATE TABLE IF NOT EXISTS dim_supplier_removed (
    load_id   bigint NOT NULL,
    surrogate bigint NOT NULL,
    PRIMARY KEY (load_id, surrogate)
);

-- undo seen
-- Their remembered rows before each load.
CREATE TABLE IF NOT EXISTS dim_supplier_undo_seen (
    scd_load_id bigint NOT NULL,
    tenant      varchar(5) NOT NULL,
    code        varchar(5) NOT NULL,
    changed     timestamptz NOT NULL,
    "position"  bigint NOT NULL,
    street      varchar(20),
    city        varchar(8),
    tier        varchar(8),
    region      varchar(8),
    batch       integer,
    credit      numeric(8,2),
    scd_deleted smallint NOT NULL,
    scd_sk      bigint,
    PRIMARY KEY (scd_load_id, tenant, code, changed, "position")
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
       '1900-01-01 00:00:00+00',
       0,
       '1900-01-01 00:00:00+00',
       '9999-12-31 00:00:00+00',
       TRUE,
       FALSE,
       clock_timestamp(),
       clock_timestamp()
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

-- dimension
-- One row for each version of a key.
CREATE TABLE IF NOT EXISTS dim_branch (
    branch_id  integer GENERATED BY DEFAULT AS IDENTITY,
    code       varchar(5) NOT NULL,
    city       varchar(8) NOT NULL,
    start_date date NOT NULL,
    end_date   date,
    active     varchar(1) NOT NULL,
    PRIMARY KEY (branch_id)
) WITH (fillfactor = 90);

CREATE INDEX IF NOT EXISTS dim_branch_key_idx ON dim_branch (code, start_date);

-- staging
-- Fill this for a script or for LoadStaged. It takes any value; a load checks them.
CREATE TABLE IF NOT EXISTS stg_branch (
    code text,
    city text
);

-- state
-- One row: the format of these tables, a digest of their shape, and a counter to lock.
CREATE TABLE IF NOT EXISTS dim_branch_state (
    format      smallint NOT NULL,
    fingerprint varchar(64) NOT NULL,
    turn        bigint NOT NULL,
    PRIMARY KEY (fingerprint)
);

-- shape
-- What the tables were made for, so that a loader can say how it differs.
CREATE TABLE IF NOT EXISTS dim_branch_shape (
    item       varchar(300) NOT NULL,
    definition varchar(1000) NOT NULL,
    PRIMARY KEY (item)
);

-- loads
-- One row for each committed load.
CREATE TABLE IF NOT EXISTS dim_branch_loads (
    load_id           bigint NOT NULL,
    started_at        timestamptz NOT NULL,
    finished_at       timestamptz NOT NULL,
    effective_at      timestamptz NOT NULL,
    is_snapshot       smallint NOT NULL,
    allow_mass_delete smallint NOT NULL,
    new_keys          bigint NOT NULL,
    changed_keys      bigint NOT NULL,
    overwritten_keys  bigint NOT NULL,
    deleted_keys      bigint NOT NULL,
    unchanged_keys    bigint NOT NULL,
    undo_depth        bigint,
    undone_at         timestamptz,
    PRIMARY KEY (load_id)
);

CREATE INDEX IF NOT EXISTS dim_branch_loads_idx ON dim_branch_loads (effective_at);

-- undo keys
-- The keys that recent loads touched.
CREATE TABLE IF NOT EXISTS dim_branch_undo_keys (
    scd_load_id bigint NOT NULL,
    code        varchar(5) NOT NULL,
    PRIMARY KEY (scd_load_id, code)
);

-- undo
-- Their versions before each load.
CREATE TABLE IF NOT EXISTS dim_branch_undo (
    scd_load_id bigint NOT NULL,
    branch_id   integer NOT NULL,
    code        varchar(5) NOT NULL,
    city        varchar(8),
    start_date  date,
    end_date    date,
    active      varchar(1),
    PRIMARY KEY (scd_load_id, branch_id)
);

-- removed
-- The surrogates that undone loads had added.
CREATE TABLE IF NOT EXISTS dim_branch_removed (
    load_id   bigint NOT NULL,
    surrogate bigint NOT NULL,
    PRIMARY KEY (load_id, surrogate)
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
