-- Apply this once, after the migration before it, with a client that stops at the first error.

BEGIN IMMEDIATE;

-- dimension
-- One row for each version of a key.
CREATE TABLE IF NOT EXISTS dim_customer (
    customer_sk    INTEGER PRIMARY KEY AUTOINCREMENT /* Surrogate key. */,
    customer_dk    INTEGER NOT NULL /* Durable key: the same on all versions of a key. */,
    tenant         TEXT NOT NULL /* Business key. */,
    code           TEXT NOT NULL /* Business key. */,
    born           INTEGER NOT NULL /* Type 0: fixed. */,
    name           TEXT NOT NULL /* Type 1: overwritten. */,
    email          TEXT /* Type 1: overwritten. Personal data. */,
    street         TEXT /* Type 2: a change makes a new version. Personal data. */,
    city           TEXT NOT NULL /* Type 2: a change makes a new version. */,
    tier           TEXT NOT NULL /* Type 3: overwritten, keeping the previous value. */,
    previous_tier  TEXT /* The last different value of tier. */,
    region         TEXT NOT NULL /* Type 6: a change makes a new version. */,
    current_region TEXT NOT NULL /* The key's latest value of region. */,
    batch          INTEGER NOT NULL /* Carried from the row that began the version. */,
    note           TEXT NOT NULL /* Type 1: overwritten. */,
    area_sk        integer /* Not managed: a new version copies it from the one before. */,
    valid_from     TEXT NOT NULL /* The version is valid from this. */,
    valid_to       TEXT NOT NULL /* The version is valid until just before this. */,
    is_current     INTEGER NOT NULL /* Marks the current version. */,
    is_inferred    INTEGER NOT NULL /* Marks a placeholder. */,
    created_at     TEXT NOT NULL /* When a load added the row. */,
    updated_at     TEXT NOT NULL /* When a load last wrote the row. */
);

CREATE INDEX IF NOT EXISTS dim_customer_key_idx ON dim_customer (tenant, code, valid_from);

CREATE UNIQUE INDEX IF NOT EXISTS dim_customer_current_idx ON dim_customer (tenant, code) WHERE is_current = 1 AND customer_sk <> -1;

-- staging
-- Fill this for a script or for LoadStaged. It takes any value; a load checks them.
CREATE TABLE IF NOT EXISTS stg_customer (
    tenant TEXT,
    code   TEXT,
    born   INTEGER,
    name   TEXT,
    email  TEXT,
    street TEXT,
    city   TEXT,
    tier   TEXT,
    region TEXT,
    batch  INTEGER,
    gone   INTEGER,
    note   TEXT
);

-- current rows
-- One row for each live key.
CREATE TABLE IF NOT EXISTS customer_current (
    tenant         TEXT NOT NULL,
    code           TEXT NOT NULL,
    customer_sk    INTEGER NOT NULL,
    customer_dk    INTEGER NOT NULL,
    born           INTEGER NOT NULL,
    name           TEXT NOT NULL,
    email          TEXT,
    street         TEXT,
    city           TEXT NOT NULL,
    tier           TEXT NOT NULL,
    previous_tier  TEXT,
    region         TEXT NOT NULL,
    current_region TEXT NOT NULL,
    batch          INTEGER NOT NULL,
    note           TEXT NOT NULL,
    valid_from     TEXT NOT NULL,
    is_inferred    INTEGER NOT NULL,
    PRIMARY KEY (tenant, code)
);

-- state
-- One row: the format of these tables, a digest of their shape, and a counter to lock.
CREATE TABLE IF NOT EXISTS dim_customer_state (
    format           INTEGER NOT NULL,
    fingerprint      TEXT NOT NULL,
    turn             INTEGER NOT NULL,
    last_durable_key INTEGER NOT NULL,
    PRIMARY KEY (fingerprint)
);

-- shape
-- What the tables were made for, so that a loader can say how it differs.
CREATE TABLE IF NOT EXISTS dim_customer_shape (
    item       TEXT NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (item)
);

-- loads
-- One row for each committed load.
CREATE TABLE IF NOT EXISTS dim_customer_loads (
    load_id           INTEGER NOT NULL,
    started_at        TEXT NOT NULL,
    finished_at       TEXT NOT NULL,
    effective_at      TEXT NOT NULL,
    is_snapshot       INTEGER NOT NULL,
    allow_mass_delete INTEGER NOT NULL,
    new_keys          INTEGER NOT NULL,
    changed_keys      INTEGER NOT NULL,
    overwritten_keys  INTEGER NOT NULL,
    deleted_keys      INTEGER NOT NULL,
    unchanged_keys    INTEGER NOT NULL,
    max_rejects       INTEGER,
    rejected_rows     INTEGER,
    undo_depth        INTEGER,
    undone_at         TEXT,
    scope_tenant      TEXT,
    PRIMARY KEY (load_id)
);

CREATE INDEX IF NOT EXISTS dim_customer_loads_idx ON dim_customer_loads (effective_at);

-- rejects
-- Bad rows that loads have set aside.
CREATE TABLE IF NOT EXISTS dim_customer_rejects (
    scd_load_id INTEGER NOT NULL,
    scd_cause   TEXT NOT NULL,
    tenant      TEXT,
    code        TEXT,
    born        INTEGER,
    name        TEXT,
    email       TEXT,
    street      TEXT,
    city        TEXT,
    tier        TEXT,
    region      TEXT,
    batch       INTEGER,
    gone        INTEGER,
    note        TEXT
);

CREATE INDEX IF NOT EXISTS dim_customer_rejects_idx ON dim_customer_rejects (scd_load_id);

-- forgotten
-- The keys whose personal values are erased.
CREATE TABLE IF NOT EXISTS dim_customer_forgotten (
    tenant TEXT NOT NULL,
    code   TEXT NOT NULL,
    PRIMARY KEY (tenant, code)
);

-- undo keys
-- The keys that recent loads touched.
CREATE TABLE IF NOT EXISTS dim_customer_undo_keys (
    scd_load_id INTEGER NOT NULL,
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    PRIMARY KEY (scd_load_id, tenant, code)
);

-- undo
-- Their versions before each load.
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
    note           TEXT,
    valid_from     TEXT,
    valid_to       TEXT,
    is_current     INTEGER,
    is_inferred    INTEGER,
    created_at     TEXT,
    updated_at     TEXT,
    PRIMARY KEY (scd_load_id, customer_sk)
);

-- removed
-- The surrogates that undone loads had added.
CREATE TABLE IF NOT EXISTS dim_customer_removed (
    load_id   INTEGER NOT NULL,
    surrogate INTEGER NOT NULL,
    PRIMARY KEY (load_id, surrogate)
);

-- view
-- The current version of each key.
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

-- start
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
       '1900-01-01 00:00:00.000000',
       '9999-12-31 00:00:00.000000',
       1,
       0,
       strftime('%Y-%m-%d %H:%M:%f000', 'now'),
       strftime('%Y-%m-%d %H:%M:%f000', 'now')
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
    supplier_sk    INTEGER PRIMARY KEY AUTOINCREMENT /* Surrogate key. */,
    supplier_dk    INTEGER NOT NULL /* Durable key: the same on all versions of a key. */,
    tenant         TEXT NOT NULL /* Business key. */,
    code           TEXT NOT NULL /* Business key. */,
    born           INTEGER NOT NULL /* Type 0: fixed. */,
    name           TEXT NOT NULL /* Type 1: overwritten. */,
    email          TEXT /* Type 1: overwritten. Personal data. */,
    street         TEXT /* Type 2: a change makes a new version. Personal data. */,
    city           TEXT NOT NULL /* Type 2: a change makes a new version. */,
    tier           TEXT NOT NULL /* Type 3: overwritten, keeping the previous value. */,
    previous_tier  TEXT /* The last different value of tier. */,
    region         TEXT NOT NULL /* Type 6: a change makes a new version. */,
    current_region TEXT NOT NULL /* The key's latest value of region. */,
    batch          INTEGER NOT NULL /* Carried from the row that began the version. */,
    credit         TEXT NOT NULL /* Type 2: a change makes a new version. */,
    changed        TEXT NOT NULL /* When the source changed. */,
    position       INTEGER NOT NULL /* Orders rows of one time. */,
    area_sk        integer /* Not managed: a new version copies it from the one before. */,
    valid_from     TEXT NOT NULL /* The version is valid from this. */,
    valid_to       TEXT NOT NULL /* The version is valid until just before this. */,
    is_current     INTEGER NOT NULL /* Marks the current version. */,
    is_inferred    INTEGER NOT NULL /* Marks a placeholder. */,
    created_at     TEXT NOT NULL /* When a load added the row. */,
    updated_at     TEXT NOT NULL /* When a load last wrote the row. */
);

CREATE INDEX IF NOT EXISTS dim_supplier_key_idx ON dim_supplier (tenant, code, valid_from, position);

CREATE UNIQUE INDEX IF NOT EXISTS dim_supplier_current_idx ON dim_supplier (tenant, code) WHERE is_current = 1 AND supplier_sk <> -1;

-- staging
-- Fill this for a script or for LoadStaged. It takes any value; a load checks them.
CREATE TABLE IF NOT EXISTS stg_supplier (
    tenant   TEXT,
    code     TEXT,
    born     INTEGER,
    name     TEXT,
    email    TEXT,
    street   TEXT,
    city     TEXT,
    tier     TEXT,
    region   TEXT,
    batch    INTEGER,
    gone     INTEGER,
    credit   TEXT,
    changed  TEXT,
    position INTEGER
);

-- current rows
-- One row for each live key.
CREATE TABLE IF NOT EXISTS supplier_current (
    tenant         TEXT NOT NULL,
    code           TEXT NOT NULL,
    supplier_sk    INTEGER NOT NULL,
    supplier_dk    INTEGER NOT NULL,
    born           INTEGER NOT NULL,
    name           TEXT NOT NULL,
    email          TEXT,
    street         TEXT,
    city           TEXT NOT NULL,
    tier           TEXT NOT NULL,
    previous_tier  TEXT,
    region         TEXT NOT NULL,
    current_region TEXT NOT NULL,
    batch          INTEGER NOT NULL,
    credit         TEXT NOT NULL,
    changed        TEXT NOT NULL,
    position       INTEGER NOT NULL,
    valid_from     TEXT NOT NULL,
    is_inferred    INTEGER NOT NULL,
    PRIMARY KEY (tenant, code)
);

-- seen
-- Every row loaded, so that a late one finds its place.
CREATE TABLE IF NOT EXISTS dim_supplier_seen (
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    changed     TEXT NOT NULL,
    position    INTEGER NOT NULL,
    street      TEXT,
    city        TEXT,
    tier        TEXT,
    region      TEXT,
    batch       INTEGER,
    credit      TEXT,
    scd_deleted INTEGER NOT NULL,
    scd_sk      INTEGER,
    PRIMARY KEY (tenant, code, changed, position),
    CHECK (scd_deleted = 1 OR scd_sk IS NOT NULL)
);

-- state
-- One row: the format of these tables, a digest of their shape, and a counter to lock.
CREATE TABLE IF NOT EXISTS dim_supplier_state (
    format           INTEGER NOT NULL,
    fingerprint      TEXT NOT NULL,
    turn             INTEGER NOT NULL,
    last_durable_key INTEGER NOT NULL,
    PRIMARY KEY (fingerprint)
);

-- shape
-- What the tables were made for, so that a loader can say how it differs.
CREATE TABLE IF NOT EXISTS dim_supplier_shape (
    item       TEXT NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (item)
);

-- loads
-- One row for each committed load.
CREATE TABLE IF NOT EXISTS dim_supplier_loads (
    load_id           INTEGER NOT NULL,
    started_at        TEXT NOT NULL,
    finished_at       TEXT NOT NULL,
    effective_at      TEXT NOT NULL,
    is_snapshot       INTEGER NOT NULL,
    allow_mass_delete INTEGER NOT NULL,
    new_keys          INTEGER NOT NULL,
    changed_keys      INTEGER NOT NULL,
    overwritten_keys  INTEGER NOT NULL,
    deleted_keys      INTEGER NOT NULL,
    unchanged_keys    INTEGER NOT NULL,
    max_rejects       INTEGER,
    rejected_rows     INTEGER,
    undo_depth        INTEGER,
    undone_at         TEXT,
    scope_tenant      TEXT,
    PRIMARY KEY (load_id)
);

CREATE INDEX IF NOT EXISTS dim_supplier_loads_idx ON dim_supplier_loads (is_snapshot, effective_at);

-- rejects
-- Bad rows that loads have set aside.
CREATE TABLE IF NOT EXISTS dim_supplier_rejects (
    scd_load_id INTEGER NOT NULL,
    scd_cause   TEXT NOT NULL,
    tenant      TEXT,
    code        TEXT,
    born        INTEGER,
    name        TEXT,
    email       TEXT,
    street      TEXT,
    city        TEXT,
    tier        TEXT,
    region      TEXT,
    batch       INTEGER,
    gone        INTEGER,
    credit      TEXT,
    changed     TEXT,
    position    INTEGER
);

CREATE INDEX IF NOT EXISTS dim_supplier_rejects_idx ON dim_supplier_rejects (scd_load_id);

-- forgotten
-- The keys whose personal values are erased.
CREATE TABLE IF NOT EXISTS dim_supplier_forgotten (
    tenant TEXT NOT NULL,
    code   TEXT NOT NULL,
    PRIMARY KEY (tenant, code)
);

-- undo keys
-- The keys that recent loads touched.
CREATE TABLE IF NOT EXISTS dim_supplier_undo_keys (
    scd_load_id INTEGER NOT NULL,
    tenant      TEXT NOT NULL,
    code        TEXT NOT NULL,
    PRIMARY KEY (scd_load_id, tenant, code)
);

-- undo
-- Their versions before each load.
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

-- removed
-- The surrogates that undone loads had added.
CREATE TABLE IF NOT EXISTS dim_supplier_removed (
    load_id   INTEGER NOT NULL,
    surrogate INTEGER NOT NULL,
    PRIMARY KEY (load_id, surrogate)
);

-- undo seen
-- Their remembered rows before each load.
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
    credit      TEXT,
    scd_deleted INTEGER NOT NULL,
    scd_sk      INTEGER,
    PRIMARY KEY (scd_load_id, tenant, code, changed, position)
);

-- view
-- The current version of each key.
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

-- start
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
    position,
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
       '0.00',
       '1900-01-01 00:00:00.000000',
       0,
       '1900-01-01 00:00:00.000000',
       '9999-12-31 00:00:00.000000',
       1,
       0,
       strftime('%Y-%m-%d %H:%M:%f000', 'now'),
       strftime('%Y-%m-%d %H:%M:%f000', 'now')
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
    branch_id  INTEGER PRIMARY KEY AUTOINCREMENT /* Surrogate key. */,
    code       TEXT NOT NULL /* Business key. */,
    city       TEXT NOT NULL /* Type 2: a change makes a new version. */,
    start_date TEXT NOT NULL /* The version is valid from this. */,
    end_date   TEXT /* The version is valid until just before this. */,
    active     TEXT NOT NULL /* Marks the current version. */
);

CREATE INDEX IF NOT EXISTS dim_branch_key_idx ON dim_branch (code, start_date);

CREATE INDEX IF NOT EXISTS dim_branch_current_idx ON dim_branch (code) WHERE active = 'Y';

-- staging
-- Fill this for a script or for LoadStaged. It takes any value; a load checks them.
CREATE TABLE IF NOT EXISTS stg_branch (
    code TEXT,
    city TEXT
);

-- state
-- One row: the format of these tables, a digest of their shape, and a counter to lock.
CREATE TABLE IF NOT EXISTS dim_branch_state (
    format      INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    turn        INTEGER NOT NULL,
    PRIMARY KEY (fingerprint)
);

-- shape
-- What the tables were made for, so that a loader can say how it differs.
CREATE TABLE IF NOT EXISTS dim_branch_shape (
    item       TEXT NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (item)
);

-- loads
-- One row for each committed load.
CREATE TABLE IF NOT EXISTS dim_branch_loads (
    load_id           INTEGER NOT NULL,
    started_at        TEXT NOT NULL,
    finished_at       TEXT NOT NULL,
    effective_at      TEXT NOT NULL,
    is_snapshot       INTEGER NOT NULL,
    allow_mass_delete INTEGER NOT NULL,
    new_keys          INTEGER NOT NULL,
    changed_keys      INTEGER NOT NULL,
    overwritten_keys  INTEGER NOT NULL,
    deleted_keys      INTEGER NOT NULL,
    unchanged_keys    INTEGER NOT NULL,
    undo_depth        INTEGER,
    undone_at         TEXT,
    PRIMARY KEY (load_id)
);

CREATE INDEX IF NOT EXISTS dim_branch_loads_idx ON dim_branch_loads (effective_at);

-- undo keys
-- The keys that recent loads touched.
CREATE TABLE IF NOT EXISTS dim_branch_undo_keys (
    scd_load_id INTEGER NOT NULL,
    code        TEXT NOT NULL,
    PRIMARY KEY (scd_load_id, code)
);

-- undo
-- Their versions before each load.
CREATE TABLE IF NOT EXISTS dim_branch_undo (
    scd_load_id INTEGER NOT NULL,
    branch_id   INTEGER NOT NULL,
    code        TEXT NOT NULL,
    city        TEXT,
    start_date  TEXT,
    end_date    TEXT,
    active      TEXT,
    PRIMARY KEY (scd_load_id, branch_id)
);

-- removed
-- The surrogates that undone loads had added.
CREATE TABLE IF NOT EXISTS dim_branch_removed (
    load_id   INTEGER NOT NULL,
    surrogate INTEGER NOT NULL,
    PRIMARY KEY (load_id, surrogate)
);

-- view
-- The current version of each key.
CREATE VIEW IF NOT EXISTS dim_branch_current AS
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
