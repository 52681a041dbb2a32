CREATE TABLE public.customer_current (
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL,
    customer_sk bigint NOT NULL,
    customer_dk bigint NOT NULL,
    born integer NOT NULL,
    name character varying(20) NOT NULL,
    email character varying(20),
    street character varying(20),
    city character varying(8) NOT NULL,
    tier character varying(8) NOT NULL,
    previous_tier character varying(8),
    region character varying(8) NOT NULL,
    current_region character varying(8) NOT NULL,
    batch integer NOT NULL,
    note character varying(8) NOT NULL,
    valid_from timestamp with time zone NOT NULL,
    is_inferred boolean NOT NULL,
    segment character varying(8)
);
CREATE TABLE public.dim_branch (
    branch_id integer NOT NULL,
    code character varying(5) NOT NULL,
    city character varying(8) NOT NULL,
    start_date date NOT NULL,
    end_date date,
    active character(1) NOT NULL
);
CREATE SEQUENCE public.dim_branch_branch_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.dim_branch_branch_id_seq OWNED BY public.dim_branch.branch_id;
CREATE VIEW public.dim_branch_current AS
 SELECT dim.branch_id,
    dim.code,
    dim.city,
    dim.start_date,
    dim.end_date,
    dim.active
   FROM public.dim_branch dim
  WHERE (dim.active = 'Y'::bpchar);
CREATE TABLE public.dim_branch_loads (
    load_id bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    effective_at timestamp with time zone NOT NULL,
    is_snapshot smallint NOT NULL,
    allow_mass_delete smallint NOT NULL,
    new_keys bigint NOT NULL,
    changed_keys bigint NOT NULL,
    overwritten_keys bigint NOT NULL,
    deleted_keys bigint NOT NULL,
    unchanged_keys bigint NOT NULL,
    undo_depth bigint,
    undone_at timestamp with time zone
);
CREATE TABLE public.dim_branch_removed (
    load_id bigint NOT NULL,
    surrogate bigint NOT NULL
);
CREATE TABLE public.dim_branch_shape (
    item character varying(300) NOT NULL,
    definition character varying(1000) NOT NULL
);
CREATE TABLE public.dim_branch_state (
    format smallint NOT NULL,
    fingerprint character varying(64) NOT NULL,
    turn bigint NOT NULL
);
CREATE TABLE public.dim_branch_undo (
    scd_load_id bigint NOT NULL,
    branch_id integer NOT NULL,
    code character varying(5) NOT NULL,
    city character varying(8),
    start_date date,
    end_date date,
    active character varying(1)
);
CREATE TABLE public.dim_branch_undo_keys (
    scd_load_id bigint NOT NULL,
    code character varying(5) NOT NULL
);
CREATE TABLE public.dim_customer (
    customer_sk bigint NOT NULL,
    customer_dk bigint NOT NULL,
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL,
    born integer NOT NULL,
    name character varying(20) NOT NULL,
    email character varying(20),
    street character varying(20),
    city character varying(8) NOT NULL,
    tier character varying(8) NOT NULL,
    previous_tier character varying(8),
    region character varying(8) NOT NULL,
    current_region character varying(8) NOT NULL,
    batch integer NOT NULL,
    note character varying(8) NOT NULL,
    area_sk integer,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone NOT NULL,
    is_current boolean NOT NULL,
    is_inferred boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    segment character varying(8)
)
WITH (fillfactor='90');
COMMENT ON COLUMN public.dim_customer.customer_sk IS 'Surrogate key.';
COMMENT ON COLUMN public.dim_customer.customer_dk IS 'Durable key: the same on all versions of a key.';
COMMENT ON COLUMN public.dim_customer.tenant IS 'Business key.';
COMMENT ON COLUMN public.dim_customer.code IS 'Business key.';
COMMENT ON COLUMN public.dim_customer.born IS 'Type 0: fixed.';
COMMENT ON COLUMN public.dim_customer.name IS 'Type 1: overwritten.';
COMMENT ON COLUMN public.dim_customer.email IS 'Type 1: overwritten. Personal data.';
COMMENT ON COLUMN public.dim_customer.street IS 'Type 2: a change makes a new version. Personal data.';
COMMENT ON COLUMN public.dim_customer.city IS 'Type 2: a change makes a new version.';
COMMENT ON COLUMN public.dim_customer.tier IS 'Type 3: overwritten, keeping the previous value.';
COMMENT ON COLUMN public.dim_customer.previous_tier IS 'The last different value of tier.';
COMMENT ON COLUMN public.dim_customer.region IS 'Type 6: a change makes a new version.';
COMMENT ON COLUMN public.dim_customer.current_region IS 'The key''s latest value of region.';
COMMENT ON COLUMN public.dim_customer.batch IS 'Carried from the row that began the version.';
COMMENT ON COLUMN public.dim_customer.note IS 'Type 1: overwritten.';
COMMENT ON COLUMN public.dim_customer.area_sk IS 'Not managed: a new version copies it from the one before.';
COMMENT ON COLUMN public.dim_customer.valid_from IS 'The version is valid from this.';
COMMENT ON COLUMN public.dim_customer.valid_to IS 'The version is valid until just before this.';
COMMENT ON COLUMN public.dim_customer.is_current IS 'Marks the current version.';
COMMENT ON COLUMN public.dim_customer.is_inferred IS 'Marks a placeholder.';
COMMENT ON COLUMN public.dim_customer.created_at IS 'When a load added the row.';
COMMENT ON COLUMN public.dim_customer.updated_at IS 'When a load last wrote the row.';
COMMENT ON COLUMN public.dim_customer.segment IS 'Type 2: a change makes a new version.';
CREATE VIEW public.dim_customer_current AS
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
   FROM public.dim_customer dim
  WHERE (dim.is_current = true);
CREATE TABLE public.dim_customer_forgotten (
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL
);
CREATE TABLE public.dim_customer_loads (
    load_id bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    effective_at timestamp with time zone NOT NULL,
    is_snapshot smallint NOT NULL,
    allow_mass_delete smallint NOT NULL,
    new_keys bigint NOT NULL,
    changed_keys bigint NOT NULL,
    overwritten_keys bigint NOT NULL,
    deleted_keys bigint NOT NULL,
    unchanged_keys bigint NOT NULL,
    max_rejects bigint,
    rejected_rows bigint,
    undo_depth bigint,
    undone_at timestamp with time zone,
    scope_tenant character varying(5)
);
CREATE TABLE public.dim_customer_rejects (
    scd_load_id bigint NOT NULL,
    scd_cause character varying(600) NOT NULL,
    tenant text,
    code text,
    born bigint,
    name text,
    email text,
    street text,
    city text,
    tier text,
    region text,
    batch bigint,
    gone boolean,
    note text,
    segment text
);
CREATE TABLE public.dim_customer_removed (
    load_id bigint NOT NULL,
    surrogate bigint NOT NULL
);
CREATE SEQUENCE public.dim_customer_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.dim_customer_shape (
    item character varying(300) NOT NULL,
    definition character varying(1000) NOT NULL
);
CREATE TABLE public.dim_customer_state (
    format smallint NOT NULL,
    fingerprint character varying(64) NOT NULL,
    turn bigint NOT NULL,
    last_durable_key bigint NOT NULL
);
CREATE TABLE public.dim_customer_undo (
    scd_load_id bigint NOT NULL,
    customer_sk bigint NOT NULL,
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL,
    customer_dk bigint,
    born integer,
    name character varying(20),
    email character varying(20),
    street character varying(20),
    city character varying(8),
    tier character varying(8),
    previous_tier character varying(8),
    region character varying(8),
    current_region character varying(8),
    batch integer,
    segment character varying(8),
    note character varying(8),
    valid_from timestamp with time zone,
    valid_to timestamp with time zone,
    is_current boolean,
    is_inferred boolean,
    created_at timestamp with time zone,
    updated_at timestamp with time zone
);
CREATE TABLE public.dim_customer_undo_keys (
    scd_load_id bigint NOT NULL,
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL
);
CREATE TABLE public.dim_customer_unfilled (
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL,
    scd_field bigint NOT NULL,
    scd_waiting bigint NOT NULL
);
CREATE TABLE public.dim_supplier (
    supplier_sk bigint NOT NULL,
    supplier_dk bigint NOT NULL,
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL,
    born integer NOT NULL,
    name character varying(20) NOT NULL,
    email character varying(20),
    street character varying(20),
    city character varying(8) NOT NULL,
    tier character varying(8) NOT NULL,
    previous_tier character varying(8),
    region character varying(8) NOT NULL,
    current_region character varying(8) NOT NULL,
    batch integer NOT NULL,
    credit numeric(8,2) NOT NULL,
    changed timestamp with time zone NOT NULL,
    "position" bigint NOT NULL,
    area_sk integer,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone NOT NULL,
    is_current boolean NOT NULL,
    is_inferred boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    segment character varying(8)
)
WITH (fillfactor='90');
COMMENT ON COLUMN public.dim_supplier.supplier_sk IS 'Surrogate key.';
COMMENT ON COLUMN public.dim_supplier.supplier_dk IS 'Durable key: the same on all versions of a key.';
COMMENT ON COLUMN public.dim_supplier.tenant IS 'Business key.';
COMMENT ON COLUMN public.dim_supplier.code IS 'Business key.';
COMMENT ON COLUMN public.dim_supplier.born IS 'Type 0: fixed.';
COMMENT ON COLUMN public.dim_supplier.name IS 'Type 1: overwritten.';
COMMENT ON COLUMN public.dim_supplier.email IS 'Type 1: overwritten. Personal data.';
COMMENT ON COLUMN public.dim_supplier.street IS 'Type 2: a change makes a new version. Personal data.';
COMMENT ON COLUMN public.dim_supplier.city IS 'Type 2: a change makes a new version.';
COMMENT ON COLUMN public.dim_supplier.tier IS 'Type 3: overwritten, keeping the previous value.';
COMMENT ON COLUMN public.dim_supplier.previous_tier IS 'The last different value of tier.';
COMMENT ON COLUMN public.dim_supplier.region IS 'Type 6: a change makes a new version.';
COMMENT ON COLUMN public.dim_supplier.current_region IS 'The key''s latest value of region.';
COMMENT ON COLUMN public.dim_supplier.batch IS 'Carried from the row that began the version.';
COMMENT ON COLUMN public.dim_supplier.credit IS 'Type 2: a change makes a new version.';
COMMENT ON COLUMN public.dim_supplier.changed IS 'When the source changed.';
COMMENT ON COLUMN public.dim_supplier."position" IS 'Orders rows of one time.';
COMMENT ON COLUMN public.dim_supplier.area_sk IS 'Not managed: a new version copies it from the one before.';
COMMENT ON COLUMN public.dim_supplier.valid_from IS 'The version is valid from this.';
COMMENT ON COLUMN public.dim_supplier.valid_to IS 'The version is valid until just before this.';
COMMENT ON COLUMN public.dim_supplier.is_current IS 'Marks the current version.';
COMMENT ON COLUMN public.dim_supplier.is_inferred IS 'Marks a placeholder.';
COMMENT ON COLUMN public.dim_supplier.created_at IS 'When a load added the row.';
COMMENT ON COLUMN public.dim_supplier.updated_at IS 'When a load last wrote the row.';
COMMENT ON COLUMN public.dim_supplier.segment IS 'Type 2: a change makes a new version.';
CREATE VIEW public.dim_supplier_current AS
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
   FROM public.dim_supplier dim
  WHERE (dim.is_current = true);
CREATE TABLE public.dim_supplier_forgotten (
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL
);
CREATE TABLE public.dim_supplier_loads (
    load_id bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    effective_at timestamp with time zone NOT NULL,
    is_snapshot smallint NOT NULL,
    allow_mass_delete smallint NOT NULL,
    new_keys bigint NOT NULL,
    changed_keys bigint NOT NULL,
    overwritten_keys bigint NOT NULL,
    deleted_keys bigint NOT NULL,
    unchanged_keys bigint NOT NULL,
    max_rejects bigint,
    rejected_rows bigint,
    undo_depth bigint,
    undone_at timestamp with time zone,
    scope_tenant character varying(5)
);
CREATE TABLE public.dim_supplier_rejects (
    scd_load_id bigint NOT NULL,
    scd_cause character varying(600) NOT NULL,
    tenant text,
    code text,
    born bigint,
    name text,
    email text,
    street text,
    city text,
    tier text,
    region text,
    batch bigint,
    gone boolean,
    credit numeric,
    changed timestamp with time zone,
    "position" bigint,
    segment text
);
CREATE TABLE public.dim_supplier_removed (
    load_id bigint NOT NULL,
    surrogate bigint NOT NULL
);
CREATE TABLE public.dim_supplier_seen (
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL,
    changed timestamp with time zone NOT NULL,
    "position" bigint NOT NULL,
    street character varying(20),
    city character varying(8),
    tier character varying(8),
    region character varying(8),
    batch integer,
    credit numeric(8,2),
    scd_deleted smallint NOT NULL,
    scd_sk bigint,
    segment character varying(8),
    CONSTRAINT dim_supplier_seen_check CHECK (((scd_deleted = 1) OR (scd_sk IS NOT NULL)))
);
CREATE TABLE public.dim_supplier_shape (
    item character varying(300) NOT NULL,
    definition character varying(1000) NOT NULL
);
CREATE TABLE public.dim_supplier_state (
    format smallint NOT NULL,
    fingerprint character varying(64) NOT NULL,
    turn bigint NOT NULL,
    last_durable_key bigint NOT NULL
);
ALTER TABLE public.dim_supplier ALTER COLUMN supplier_sk ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.dim_supplier_supplier_sk_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.dim_supplier_undo (
    scd_load_id bigint NOT NULL,
    supplier_sk bigint NOT NULL,
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL,
    supplier_dk bigint,
    born integer,
    name character varying(20),
    email character varying(20),
    street character varying(20),
    city character varying(8),
    tier character varying(8),
    previous_tier character varying(8),
    region character varying(8),
    current_region character varying(8),
    batch integer,
    segment character varying(8),
    credit numeric(8,2),
    changed timestamp with time zone,
    "position" bigint,
    valid_from timestamp with time zone,
    valid_to timestamp with time zone,
    is_current boolean,
    is_inferred boolean,
    created_at timestamp with time zone,
    updated_at timestamp with time zone
);
CREATE TABLE public.dim_supplier_undo_keys (
    scd_load_id bigint NOT NULL,
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL
);
CREATE TABLE public.dim_supplier_undo_seen (
    scd_load_id bigint NOT NULL,
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL,
    changed timestamp with time zone NOT NULL,
    "position" bigint NOT NULL,
    street character varying(20),
    city character varying(8),
    tier character varying(8),
    region character varying(8),
    batch integer,
    segment character varying(8),
    credit numeric(8,2),
    scd_deleted smallint NOT NULL,
    scd_sk bigint
);
CREATE TABLE public.dim_supplier_unfilled (
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL,
    scd_field bigint NOT NULL,
    scd_waiting bigint NOT NULL,
    scd_since timestamp with time zone NOT NULL
);
CREATE TABLE public.stg_branch (
    code text,
    city text
);
CREATE TABLE public.stg_customer (
    tenant text,
    code text,
    born bigint,
    name text,
    email text,
    street text,
    city text,
    tier text,
    region text,
    batch bigint,
    gone boolean,
    note text,
    segment text
);
CREATE TABLE public.stg_supplier (
    tenant text,
    code text,
    born bigint,
    name text,
    email text,
    street text,
    city text,
    tier text,
    region text,
    batch bigint,
    gone boolean,
    credit numeric,
    changed timestamp with time zone,
    "position" bigint,
    segment text
);
CREATE TABLE public.supplier_current (
    tenant character varying(5) NOT NULL,
    code character varying(5) NOT NULL,
    supplier_sk bigint NOT NULL,
    supplier_dk bigint NOT NULL,
    born integer NOT NULL,
    name character varying(20) NOT NULL,
    email character varying(20),
    street character varying(20),
    city character varying(8) NOT NULL,
    tier character varying(8) NOT NULL,
    previous_tier character varying(8),
    region character varying(8) NOT NULL,
    current_region character varying(8) NOT NULL,
    batch integer NOT NULL,
    credit numeric(8,2) NOT NULL,
    changed timestamp with time zone NOT NULL,
    "position" bigint NOT NULL,
    valid_from timestamp with time zone NOT NULL,
    is_inferred boolean NOT NULL,
    segment character varying(8)
);
ALTER TABLE ONLY public.dim_branch ALTER COLUMN branch_id SET DEFAULT nextval('public.dim_branch_branch_id_seq'::regclass);
INSERT INTO public.customer_current VALUES ('north', 'a', 5, 1, 1990, 'a of Oslo', 'a@example.com', 'a street', 'Oslo', 'tOs', 'tRo', 'rOs', 'rOs', 7, 'nOs', '2024-03-04 00:00:00+00', false, NULL);
INSERT INTO public.customer_current VALUES ('north', 'c', 3, 3, 1990, 'c of Rome', NULL, NULL, 'Rome', 'tRo', NULL, 'rRo', 'rRo', 7, 'nRo', '1900-01-01 00:00:00+00', false, NULL);
INSERT INTO public.customer_current VALUES ('north', 'p', 6, 5, 0, '', NULL, NULL, '', '', NULL, '', '', 0, '', '1900-01-01 00:00:00+00', true, NULL);
INSERT INTO public.customer_current VALUES ('south', 'z', 8, 4, 1990, 'z of Riga', 'z@example.com', 'z street', 'Riga', 'tRi', 'tRo', 'rRi', 'rRi', 7, 'nRi', '2024-03-08 00:00:00+00', false, 'retail');
INSERT INTO public.customer_current VALUES ('north', 'd', 7, 6, 1990, 'd of Bern', 'd@example.com', 'd street', 'Bern', 'tBe', NULL, 'rBe', 'rBe', 7, 'nBe', '1900-01-01 00:00:00+00', false, 'retail');
INSERT INTO public.dim_branch VALUES (1, 'a', 'Rome', '2020-01-01', '2021-01-01', 'N');
INSERT INTO public.dim_branch VALUES (3, 'b', 'Rome', '2022-01-01', NULL, 'Y');
INSERT INTO public.dim_branch VALUES (2, 'a', 'Oslo', '2021-01-01', '2024-03-08', 'N');
INSERT INTO public.dim_branch VALUES (4, 'a', 'Bern', '2024-03-08', NULL, 'Y');
INSERT INTO public.dim_branch VALUES (5, 'c', 'Riga', '2024-03-08', NULL, 'Y');
INSERT INTO public.dim_branch_loads VALUES (1, '2027-01-04 17:56:10.309245+00', '2027-01-04 17:56:10.320036+00', '2024-03-08 00:00:00+00', 0, 0, 1, 1, 0, 0, 0, 1, NULL);
INSERT INTO public.dim_branch_shape VALUES ('column active', 'flag, text Y or N');
INSERT INTO public.dim_branch_shape VALUES ('column branch_id', 'identity int32');
INSERT INTO public.dim_branch_shape VALUES ('column city', 'type2 text size=8');
INSERT INTO public.dim_branch_shape VALUES ('column code', 'key text size=5');
INSERT INTO public.dim_branch_shape VALUES ('column end_date', 'end, null while open');
INSERT INTO public.dim_branch_shape VALUES ('column start_date', 'start');
INSERT INTO public.dim_branch_shape VALUES ('time_type', 'date');
INSERT INTO public.dim_branch_shape VALUES ('undo_loads', 'on');
INSERT INTO public.dim_branch_state VALUES (1, '351e724a5450b0c269410115', 0);
INSERT INTO public.dim_branch_undo VALUES (1, 1, 'a', 'Rome', '2020-01-01', '2021-01-01', 'N');
INSERT INTO public.dim_branch_undo VALUES (1, 2, 'a', 'Oslo', '2021-01-01', NULL, 'Y');
INSERT INTO public.dim_branch_undo_keys VALUES (1, 'a');
INSERT INTO public.dim_branch_undo_keys VALUES (1, 'c');
INSERT INTO public.dim_customer VALUES (-1, -1, '?', '?', 0, '', NULL, NULL, '', '', NULL, '', '', 0, '', NULL, '1900-01-01 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:09.856083+00', '2027-01-04 17:56:09.856083+00', NULL);
INSERT INTO public.dim_customer VALUES (1, 1, 'north', 'a', 1990, 'a of Oslo', 'a@example.com', 'a street', 'Rome', 'tOs', 'tRo', 'rRo', 'rOs', 7, 'nRo', NULL, '1900-01-01 00:00:00+00', '2024-03-04 00:00:00+00', false, false, '2027-01-04 17:56:09.885296+00', '2027-01-04 17:56:09.959146+00', NULL);
INSERT INTO public.dim_customer VALUES (2, 2, 'north', 'b', 1990, 'b of Rome', 'b@example.com', 'b street', 'Rome', 'tRo', NULL, 'rRo', 'rRo', 7, 'nRo', NULL, '1900-01-01 00:00:00+00', '2024-03-04 00:00:00+00', false, false, '2027-01-04 17:56:09.885296+00', '2027-01-04 17:56:09.959146+00', NULL);
INSERT INTO public.dim_customer VALUES (5, 1, 'north', 'a', 1990, 'a of Oslo', 'a@example.com', 'a street', 'Oslo', 'tOs', 'tRo', 'rOs', 'rOs', 7, 'nOs', NULL, '2024-03-04 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:09.959146+00', '2027-01-04 17:56:09.959146+00', NULL);
INSERT INTO public.dim_customer VALUES (3, 3, 'north', 'c', 1990, 'c of Rome', NULL, NULL, 'Rome', 'tRo', NULL, 'rRo', 'rRo', 7, 'nRo', NULL, '1900-01-01 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:09.885296+00', '2027-01-04 17:56:10.090968+00', NULL);
INSERT INTO public.dim_customer VALUES (6, 5, 'north', 'p', 0, '', NULL, NULL, '', '', NULL, '', '', 0, '', NULL, '1900-01-01 00:00:00+00', '9999-12-31 00:00:00+00', true, true, '2027-01-04 17:56:10.10836+00', '2027-01-04 17:56:10.10836+00', NULL);
INSERT INTO public.dim_customer VALUES (4, 4, 'south', 'z', 1990, 'z of Riga', 'z@example.com', 'z street', 'Rome', 'tRi', 'tRo', 'rRo', 'rRi', 7, 'nRo', NULL, '1900-01-01 00:00:00+00', '2024-03-08 00:00:00+00', false, false, '2027-01-04 17:56:09.885296+00', '2027-01-04 17:56:10.237199+00', 'retail');
INSERT INTO public.dim_customer VALUES (7, 6, 'north', 'd', 1990, 'd of Bern', 'd@example.com', 'd street', 'Bern', 'tBe', NULL, 'rBe', 'rBe', 7, 'nBe', NULL, '1900-01-01 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:10.237199+00', '2027-01-04 17:56:10.237199+00', 'retail');
INSERT INTO public.dim_customer VALUES (8, 4, 'south', 'z', 1990, 'z of Riga', 'z@example.com', 'z street', 'Riga', 'tRi', 'tRo', 'rRi', 'rRi', 7, 'nRi', NULL, '2024-03-08 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:10.237199+00', '2027-01-04 17:56:10.237199+00', 'retail');
INSERT INTO public.dim_customer_forgotten VALUES ('north', 'c');
INSERT INTO public.dim_customer_loads VALUES (1, '2027-01-04 17:56:09.885296+00', '2027-01-04 17:56:09.905653+00', '2024-03-02 00:00:00+00', 0, 0, 4, 0, 0, 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.dim_customer_loads VALUES (2, '2027-01-04 17:56:09.959146+00', '2027-01-04 17:56:09.978251+00', '2024-03-04 00:00:00+00', 0, 0, 0, 1, 0, 1, 0, 1, 1, NULL, NULL, NULL);
INSERT INTO public.dim_customer_loads VALUES (3, '2027-01-04 17:56:10.027852+00', '2027-01-04 17:56:10.044258+00', '2024-03-06 00:00:00+00', 0, 0, 0, 0, 0, 0, 1, 0, 0, NULL, NULL, NULL);
INSERT INTO public.dim_customer_loads VALUES (4, '2027-01-04 17:56:10.146972+00', '2027-01-04 17:56:10.166671+00', '2024-03-07 00:00:00+00', 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, NULL, 'south');
INSERT INTO public.dim_customer_loads VALUES (5, '2027-01-04 17:56:10.237199+00', '2027-01-04 17:56:10.257027+00', '2024-03-08 00:00:00+00', 0, 0, 1, 1, 0, 0, 0, 0, 0, 2, NULL, NULL);
INSERT INTO public.dim_customer_loads VALUES (6, '2027-01-04 17:56:10.327046+00', '2027-01-04 17:56:10.345401+00', '2024-03-09 00:00:00+00', 0, 0, 1, 0, 0, 0, 0, 0, 0, NULL, '2027-01-04 17:56:10.399983+00', NULL);
INSERT INTO public.dim_customer_rejects VALUES (2, 'City: is longer than 8 characters', 'north', 'x', 1990, 'x of Reykjavik', 'x@example.com', 'x street', 'Reykjavik', 'tRe', 'rRe', 7, false, 'nRe', NULL);
INSERT INTO public.dim_customer_removed VALUES (6, 9);
INSERT INTO public.dim_customer_shape VALUES ('column area_sk', 'unmanaged integer');
INSERT INTO public.dim_customer_shape VALUES ('column batch', 'carry int from -2147483648 to 2147483647');
INSERT INTO public.dim_customer_shape VALUES ('column born', 'type0 int from -2147483648 to 2147483647');
INSERT INTO public.dim_customer_shape VALUES ('column city', 'type2 text size=8');
INSERT INTO public.dim_customer_shape VALUES ('column code', 'key text size=5');
INSERT INTO public.dim_customer_shape VALUES ('column created_at', 'created');
INSERT INTO public.dim_customer_shape VALUES ('column customer_dk', 'durable key');
INSERT INTO public.dim_customer_shape VALUES ('column customer_sk', 'sequence int64');
INSERT INTO public.dim_customer_shape VALUES ('column email', 'type1 text size=20 pii');
INSERT INTO public.dim_customer_shape VALUES ('column gone', 'deleted bool');
INSERT INTO public.dim_customer_shape VALUES ('column is_current', 'flag, bool true or false');
INSERT INTO public.dim_customer_shape VALUES ('column is_inferred', 'marks inferred members');
INSERT INTO public.dim_customer_shape VALUES ('column name', 'type1 text size=20');
INSERT INTO public.dim_customer_shape VALUES ('column note', 'type1 text size=8 scope=current');
INSERT INTO public.dim_customer_shape VALUES ('column region', 'type6 text size=8');
INSERT INTO public.dim_customer_shape VALUES ('column segment', 'type2 text size=8 or null');
INSERT INTO public.dim_customer_shape VALUES ('column street', 'type2 text size=20 pii');
INSERT INTO public.dim_customer_shape VALUES ('column tenant', 'key text size=5');
INSERT INTO public.dim_customer_shape VALUES ('column tier', 'type3 text size=8');
INSERT INTO public.dim_customer_shape VALUES ('column updated_at', 'updated');
INSERT INTO public.dim_customer_shape VALUES ('column valid_from', 'start');
INSERT INTO public.dim_customer_shape VALUES ('column valid_to', 'end, 9999-12-31 00:00:00 while open');
INSERT INTO public.dim_customer_shape VALUES ('current_table', 'customer_current');
INSERT INTO public.dim_customer_shape VALUES ('first_valid_from', '1900-01-01 00:00:00');
INSERT INTO public.dim_customer_shape VALUES ('rejects', 'true');
INSERT INTO public.dim_customer_shape VALUES ('scope', 'tenant');
INSERT INTO public.dim_customer_shape VALUES ('undo_loads', 'on');
INSERT INTO public.dim_customer_shape VALUES ('unknown_member', '-1');
INSERT INTO public.dim_customer_state VALUES (1, '06484cee4de878350ecef563', 0, 7);
INSERT INTO public.dim_customer_undo VALUES (5, 4, 'south', 'z', 4, 1990, 'z of Rome', 'z@example.com', 'z street', 'Rome', 'tRo', NULL, 'rRo', 'rRo', 7, 'retail', 'nRo', '1900-01-01 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:09.885296+00', '2027-01-04 17:56:09.885296+00');
INSERT INTO public.dim_customer_undo_keys VALUES (5, 'north', 'd');
INSERT INTO public.dim_customer_undo_keys VALUES (5, 'south', 'z');
INSERT INTO public.dim_customer_unfilled VALUES ('north', 'b', 1, 1);
INSERT INTO public.dim_customer_unfilled VALUES ('north', 'a', 1, 1);
INSERT INTO public.dim_customer_unfilled VALUES ('north', 'c', 1, 1);
INSERT INTO public.dim_customer_unfilled VALUES ('south', 'z', 1, 0);
INSERT INTO public.dim_supplier VALUES (-1, -1, '?', '?', 0, '', NULL, NULL, '', '', NULL, '', '', 0, 0.00, '1900-01-01 00:00:00+00', 0, NULL, '1900-01-01 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:09.871858+00', '2027-01-04 17:56:09.871858+00', NULL);
INSERT INTO public.dim_supplier VALUES (1, 1, 'north', 'a', 1990, 'a of Oslo', 'a@example.com', 'a street', 'Rome', 'tOs', 'tRo', 'rRo', 'rOs', 7, 10.50, '2024-03-02 00:00:00+00', 1, NULL, '1900-01-01 00:00:00+00', '2024-03-04 00:00:00+00', false, false, '2027-01-04 17:56:09.917861+00', '2027-01-04 17:56:09.986552+00', NULL);
INSERT INTO public.dim_supplier VALUES (2, 2, 'north', 'b', 1990, 'b of Rome', 'b@example.com', 'b street', 'Rome', 'tRo', NULL, 'rRo', 'rRo', 7, 10.50, '2024-03-02 00:00:00+00', 1, NULL, '1900-01-01 00:00:00+00', '2024-03-04 00:00:00+00', false, false, '2027-01-04 17:56:09.917861+00', '2027-01-04 17:56:09.986552+00', NULL);
INSERT INTO public.dim_supplier VALUES (5, 1, 'north', 'a', 1990, 'a of Oslo', 'a@example.com', 'a street', 'Oslo', 'tOs', 'tRo', 'rOs', 'rOs', 7, 10.50, '2024-03-04 00:00:00+00', 3, NULL, '2024-03-04 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:09.986552+00', '2027-01-04 17:56:09.986552+00', NULL);
INSERT INTO public.dim_supplier VALUES (3, 3, 'north', 'c', 1990, 'c of Rome', NULL, NULL, 'Rome', 'tRo', NULL, 'rRo', 'rRo', 7, 10.50, '2024-03-02 00:00:00+00', 1, NULL, '1900-01-01 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:09.917861+00', '2027-01-04 17:56:10.098626+00', NULL);
INSERT INTO public.dim_supplier VALUES (6, 5, 'north', 'p', 0, '', NULL, NULL, '', '', NULL, '', '', 0, 0.00, '1900-01-01 00:00:00+00', 0, NULL, '1900-01-01 00:00:00+00', '9999-12-31 00:00:00+00', true, true, '2027-01-04 17:56:10.115934+00', '2027-01-04 17:56:10.115934+00', NULL);
INSERT INTO public.dim_supplier VALUES (4, 4, 'south', 'z', 1990, 'z of Riga', 'z@example.com', 'z street', 'Rome', 'tRi', 'tRo', 'rRo', 'rRi', 7, 10.50, '2024-03-02 00:00:00+00', 1, NULL, '1900-01-01 00:00:00+00', '2024-03-08 00:00:00+00', false, false, '2027-01-04 17:56:09.917861+00', '2027-01-04 17:56:10.265736+00', 'retail');
INSERT INTO public.dim_supplier VALUES (7, 6, 'north', 'd', 1990, 'd of Bern', 'd@example.com', 'd street', 'Bern', 'tBe', NULL, 'rBe', 'rBe', 7, 10.50, '2024-03-08 00:00:00+00', 7, NULL, '1900-01-01 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:10.265736+00', '2027-01-04 17:56:10.265736+00', 'retail');
INSERT INTO public.dim_supplier VALUES (8, 4, 'south', 'z', 1990, 'z of Riga', 'z@example.com', 'z street', 'Riga', 'tRi', 'tRo', 'rRi', 'rRi', 7, 10.50, '2024-03-08 00:00:00+00', 7, NULL, '2024-03-08 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:10.265736+00', '2027-01-04 17:56:10.265736+00', 'retail');
INSERT INTO public.dim_supplier_forgotten VALUES ('north', 'c');
INSERT INTO public.dim_supplier_loads VALUES (1, '2027-01-04 17:56:09.917861+00', '2027-01-04 17:56:09.948187+00', '2024-03-02 00:00:00+00', 0, 0, 4, 0, 0, 0, 0, 0, 0, NULL, NULL, NULL);
INSERT INTO public.dim_supplier_loads VALUES (2, '2027-01-04 17:56:09.986552+00', '2027-01-04 17:56:10.017137+00', '2024-03-04 00:00:00+00', 0, 0, 0, 1, 0, 1, 0, 1, 1, NULL, NULL, NULL);
INSERT INTO public.dim_supplier_loads VALUES (3, '2027-01-04 17:56:10.052118+00', '2027-01-04 17:56:10.080435+00', '2024-03-06 00:00:00+00', 0, 0, 0, 0, 0, 0, 1, 0, 0, NULL, NULL, NULL);
INSERT INTO public.dim_supplier_loads VALUES (4, '2027-01-04 17:56:10.178658+00', '2027-01-04 17:56:10.216239+00', '2024-03-07 00:00:00+00', 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, NULL, 'south');
INSERT INTO public.dim_supplier_loads VALUES (5, '2027-01-04 17:56:10.265736+00', '2027-01-04 17:56:10.297557+00', '2024-03-08 00:00:00+00', 0, 0, 1, 1, 0, 0, 0, 0, 0, 2, NULL, NULL);
INSERT INTO public.dim_supplier_loads VALUES (6, '2027-01-04 17:56:10.353962+00', '2027-01-04 17:56:10.384025+00', '2024-03-09 00:00:00+00', 0, 0, 1, 0, 0, 0, 0, 0, 0, NULL, '2027-01-04 17:56:10.407727+00', NULL);
INSERT INTO public.dim_supplier_rejects VALUES (2, 'City: is longer than 8 characters', 'north', 'x', 1990, 'x of Reykjavik', 'x@example.com', 'x street', 'Reykjavik', 'tRe', 'rRe', 7, false, 10.50, '2024-03-04 00:00:00+00', 3, NULL);
INSERT INTO public.dim_supplier_removed VALUES (6, 9);
INSERT INTO public.dim_supplier_seen VALUES ('north', 'b', '2024-03-04 00:00:00+00', 3, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL, NULL);
INSERT INTO public.dim_supplier_seen VALUES ('north', 'a', '2024-03-02 00:00:00+00', 1, 'a street', 'Rome', 'tRo', 'rRo', 7, 10.50, 0, 1, NULL);
INSERT INTO public.dim_supplier_seen VALUES ('north', 'b', '2024-03-02 00:00:00+00', 1, 'b street', 'Rome', 'tRo', 'rRo', 7, 10.50, 0, 2, NULL);
INSERT INTO public.dim_supplier_seen VALUES ('north', 'a', '2024-03-04 00:00:00+00', 3, 'a street', 'Oslo', 'tOs', 'rOs', 7, 10.50, 0, 5, NULL);
INSERT INTO public.dim_supplier_seen VALUES ('north', 'a', '2024-03-06 00:00:00+00', 5, 'a street', 'Oslo', 'tOs', 'rOs', 7, 10.50, 0, 5, NULL);
INSERT INTO public.dim_supplier_seen VALUES ('north', 'c', '2024-03-02 00:00:00+00', 1, NULL, 'Rome', 'tRo', 'rRo', 7, 10.50, 0, 3, NULL);
INSERT INTO public.dim_supplier_seen VALUES ('south', 'z', '2024-03-02 00:00:00+00', 1, 'z street', 'Rome', 'tRo', 'rRo', 7, 10.50, 0, 4, 'retail');
INSERT INTO public.dim_supplier_seen VALUES ('south', 'z', '2024-03-07 00:00:00+00', 6, 'z street', 'Rome', 'tRo', 'rRo', 7, 10.50, 0, 4, 'retail');
INSERT INTO public.dim_supplier_seen VALUES ('north', 'd', '2024-03-08 00:00:00+00', 7, 'd street', 'Bern', 'tBe', 'rBe', 7, 10.50, 0, 7, 'retail');
INSERT INTO public.dim_supplier_seen VALUES ('south', 'z', '2024-03-08 00:00:00+00', 7, 'z street', 'Riga', 'tRi', 'rRi', 7, 10.50, 0, 8, 'retail');
INSERT INTO public.dim_supplier_shape VALUES ('column area_sk', 'unmanaged integer');
INSERT INTO public.dim_supplier_shape VALUES ('column batch', 'carry int from -2147483648 to 2147483647');
INSERT INTO public.dim_supplier_shape VALUES ('column born', 'type0 int from -2147483648 to 2147483647');
INSERT INTO public.dim_supplier_shape VALUES ('column changed', 'time time');
INSERT INTO public.dim_supplier_shape VALUES ('column city', 'type2 text size=8');
INSERT INTO public.dim_supplier_shape VALUES ('column code', 'key text size=5');
INSERT INTO public.dim_supplier_shape VALUES ('column created_at', 'created');
INSERT INTO public.dim_supplier_shape VALUES ('column credit', 'type2 decimal precision=8 scale=2');
INSERT INTO public.dim_supplier_shape VALUES ('column email', 'type1 text size=20 pii');
INSERT INTO public.dim_supplier_shape VALUES ('column gone', 'deleted bool');
INSERT INTO public.dim_supplier_shape VALUES ('column is_current', 'flag, bool true or false');
INSERT INTO public.dim_supplier_shape VALUES ('column is_inferred', 'marks inferred members');
INSERT INTO public.dim_supplier_shape VALUES ('column name', 'type1 text size=20');
INSERT INTO public.dim_supplier_shape VALUES ('column position', 'sequence int');
INSERT INTO public.dim_supplier_shape VALUES ('column region', 'type6 text size=8');
INSERT INTO public.dim_supplier_shape VALUES ('column segment', 'type2 text size=8 or null');
INSERT INTO public.dim_supplier_shape VALUES ('column street', 'type2 text size=20 pii');
INSERT INTO public.dim_supplier_shape VALUES ('column supplier_dk', 'durable key');
INSERT INTO public.dim_supplier_shape VALUES ('column supplier_sk', 'identity int64');
INSERT INTO public.dim_supplier_shape VALUES ('column tenant', 'key text size=5');
INSERT INTO public.dim_supplier_shape VALUES ('column tier', 'type3 text size=8');
INSERT INTO public.dim_supplier_shape VALUES ('column updated_at', 'updated');
INSERT INTO public.dim_supplier_shape VALUES ('column valid_from', 'start');
INSERT INTO public.dim_supplier_shape VALUES ('column valid_to', 'end, 9999-12-31 00:00:00 while open');
INSERT INTO public.dim_supplier_shape VALUES ('current_table', 'supplier_current');
INSERT INTO public.dim_supplier_shape VALUES ('first_valid_from', '1900-01-01 00:00:00');
INSERT INTO public.dim_supplier_shape VALUES ('late_window', '720h0m0s');
INSERT INTO public.dim_supplier_shape VALUES ('rejects', 'true');
INSERT INTO public.dim_supplier_shape VALUES ('scope', 'tenant');
INSERT INTO public.dim_supplier_shape VALUES ('undo_loads', 'on');
INSERT INTO public.dim_supplier_shape VALUES ('unknown_member', '-1');
INSERT INTO public.dim_supplier_state VALUES (1, '1a7d277548b12d759b6133a7', 0, 7);
INSERT INTO public.dim_supplier_undo VALUES (4, 4, 'south', 'z', 4, 1990, 'z of Rome', 'z@example.com', 'z street', 'Rome', 'tRo', NULL, 'rRo', 'rRo', 7, 'retail', 10.50, '2024-03-02 00:00:00+00', 1, '1900-01-01 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:09.917861+00', '2027-01-04 17:56:09.917861+00');
INSERT INTO public.dim_supplier_undo VALUES (5, 4, 'south', 'z', 4, 1990, 'z of Rome', 'z@example.com', 'z street', 'Rome', 'tRo', NULL, 'rRo', 'rRo', 7, 'retail', 10.50, '2024-03-02 00:00:00+00', 1, '1900-01-01 00:00:00+00', '9999-12-31 00:00:00+00', true, false, '2027-01-04 17:56:09.917861+00', '2027-01-04 17:56:09.917861+00');
INSERT INTO public.dim_supplier_undo_keys VALUES (4, 'south', 'z');
INSERT INTO public.dim_supplier_undo_keys VALUES (5, 'north', 'd');
INSERT INTO public.dim_supplier_undo_keys VALUES (5, 'south', 'z');
INSERT INTO public.dim_supplier_undo_seen VALUES (4, 'south', 'z', '2024-03-02 00:00:00+00', 1, 'z street', 'Rome', 'tRo', 'rRo', 7, 'retail', 10.50, 0, 4);
INSERT INTO public.dim_supplier_undo_seen VALUES (5, 'south', 'z', '2024-03-02 00:00:00+00', 1, 'z street', 'Rome', 'tRo', 'rRo', 7, 'retail', 10.50, 0, 4);
INSERT INTO public.dim_supplier_undo_seen VALUES (5, 'south', 'z', '2024-03-07 00:00:00+00', 6, 'z street', 'Rome', 'tRo', 'rRo', 7, 'retail', 10.50, 0, 4);
INSERT INTO public.dim_supplier_unfilled VALUES ('north', 'b', 1, 1, '2024-03-04 00:00:00+00');
INSERT INTO public.dim_supplier_unfilled VALUES ('north', 'a', 1, 1, '2024-03-06 00:00:00+00');
INSERT INTO public.dim_supplier_unfilled VALUES ('north', 'c', 1, 1, '2024-03-02 00:00:00+00');
INSERT INTO public.dim_supplier_unfilled VALUES ('south', 'z', 1, 0, '2024-03-02 00:00:00+00');
INSERT INTO public.supplier_current VALUES ('north', 'a', 5, 1, 1990, 'a of Oslo', 'a@example.com', 'a street', 'Oslo', 'tOs', 'tRo', 'rOs', 'rOs', 7, 10.50, '2024-03-04 00:00:00+00', 3, '2024-03-04 00:00:00+00', false, NULL);
INSERT INTO public.supplier_current VALUES ('north', 'c', 3, 3, 1990, 'c of Rome', NULL, NULL, 'Rome', 'tRo', NULL, 'rRo', 'rRo', 7, 10.50, '2024-03-02 00:00:00+00', 1, '1900-01-01 00:00:00+00', false, NULL);
INSERT INTO public.supplier_current VALUES ('north', 'p', 6, 5, 0, '', NULL, NULL, '', '', NULL, '', '', 0, 0.00, '1900-01-01 00:00:00+00', 0, '1900-01-01 00:00:00+00', true, NULL);
INSERT INTO public.supplier_current VALUES ('south', 'z', 8, 4, 1990, 'z of Riga', 'z@example.com', 'z street', 'Riga', 'tRi', 'tRo', 'rRi', 'rRi', 7, 10.50, '2024-03-08 00:00:00+00', 7, '2024-03-08 00:00:00+00', false, 'retail');
INSERT INTO public.supplier_current VALUES ('north', 'd', 7, 6, 1990, 'd of Bern', 'd@example.com', 'd street', 'Bern', 'tBe', NULL, 'rBe', 'rBe', 7, 10.50, '2024-03-08 00:00:00+00', 7, '1900-01-01 00:00:00+00', false, 'retail');
SELECT pg_catalog.setval('public.dim_branch_branch_id_seq', 5, true);
SELECT pg_catalog.setval('public.dim_customer_seq', 9, true);
SELECT pg_catalog.setval('public.dim_supplier_supplier_sk_seq', 9, true);
ALTER TABLE ONLY public.customer_current
    ADD CONSTRAINT customer_current_pkey PRIMARY KEY (tenant, code);
ALTER TABLE ONLY public.dim_branch_loads
    ADD CONSTRAINT dim_branch_loads_pkey PRIMARY KEY (load_id);
ALTER TABLE ONLY public.dim_branch
    ADD CONSTRAINT dim_branch_pkey PRIMARY KEY (branch_id);
ALTER TABLE ONLY public.dim_branch_removed
    ADD CONSTRAINT dim_branch_removed_pkey PRIMARY KEY (load_id, surrogate);
ALTER TABLE ONLY public.dim_branch_shape
    ADD CONSTRAINT dim_branch_shape_pkey PRIMARY KEY (item);
ALTER TABLE ONLY public.dim_branch_state
    ADD CONSTRAINT dim_branch_state_pkey PRIMARY KEY (fingerprint);
ALTER TABLE ONLY public.dim_branch_undo_keys
    ADD CONSTRAINT dim_branch_undo_keys_pkey PRIMARY KEY (scd_load_id, code);
ALTER TABLE ONLY public.dim_branch_undo
    ADD CONSTRAINT dim_branch_undo_pkey PRIMARY KEY (scd_load_id, branch_id);
ALTER TABLE ONLY public.dim_customer_forgotten
    ADD CONSTRAINT dim_customer_forgotten_pkey PRIMARY KEY (tenant, code);
ALTER TABLE ONLY public.dim_customer_loads
    ADD CONSTRAINT dim_customer_loads_pkey PRIMARY KEY (load_id);
ALTER TABLE ONLY public.dim_customer
    ADD CONSTRAINT dim_customer_pkey PRIMARY KEY (customer_sk);
ALTER TABLE ONLY public.dim_customer_removed
    ADD CONSTRAINT dim_customer_removed_pkey PRIMARY KEY (load_id, surrogate);
ALTER TABLE ONLY public.dim_customer_shape
    ADD CONSTRAINT dim_customer_shape_pkey PRIMARY KEY (item);
ALTER TABLE ONLY public.dim_customer_state
    ADD CONSTRAINT dim_customer_state_pkey PRIMARY KEY (fingerprint);
ALTER TABLE ONLY public.dim_customer_undo_keys
    ADD CONSTRAINT dim_customer_undo_keys_pkey PRIMARY KEY (scd_load_id, tenant, code);
ALTER TABLE ONLY public.dim_customer_undo
    ADD CONSTRAINT dim_customer_undo_pkey PRIMARY KEY (scd_load_id, customer_sk);
ALTER TABLE ONLY public.dim_customer_unfilled
    ADD CONSTRAINT dim_customer_unfilled_pkey PRIMARY KEY (tenant, code, scd_field);
ALTER TABLE ONLY public.dim_supplier_forgotten
    ADD CONSTRAINT dim_supplier_forgotten_pkey PRIMARY KEY (tenant, code);
ALTER TABLE ONLY public.dim_supplier_loads
    ADD CONSTRAINT dim_supplier_loads_pkey PRIMARY KEY (load_id);
ALTER TABLE ONLY public.dim_supplier
    ADD CONSTRAINT dim_supplier_pkey PRIMARY KEY (supplier_sk);
ALTER TABLE ONLY public.dim_supplier_removed
    ADD CONSTRAINT dim_supplier_removed_pkey PRIMARY KEY (load_id, surrogate);
ALTER TABLE ONLY public.dim_supplier_seen
    ADD CONSTRAINT dim_supplier_seen_pkey PRIMARY KEY (tenant, code, changed, "position");
ALTER TABLE ONLY public.dim_supplier_shape
    ADD CONSTRAINT dim_supplier_shape_pkey PRIMARY KEY (item);
ALTER TABLE ONLY public.dim_supplier_state
    ADD CONSTRAINT dim_supplier_state_pkey PRIMARY KEY (fingerprint);
ALTER TABLE ONLY public.dim_supplier_undo_keys
    ADD CONSTRAINT dim_supplier_undo_keys_pkey PRIMARY KEY (scd_load_id, tenant, code);
ALTER TABLE ONLY public.dim_supplier_undo
    ADD CONSTRAINT dim_supplier_undo_pkey PRIMARY KEY (scd_load_id, supplier_sk);
ALTER TABLE ONLY public.dim_supplier_undo_seen
    ADD CONSTRAINT dim_supplier_undo_seen_pkey PRIMARY KEY (scd_load_id, tenant, code, changed, "position");
ALTER TABLE ONLY public.dim_supplier_unfilled
    ADD CONSTRAINT dim_supplier_unfilled_pkey PRIMARY KEY (tenant, code, scd_field);
ALTER TABLE ONLY public.supplier_current
    ADD CONSTRAINT supplier_current_pkey PRIMARY KEY (tenant, code);
CREATE INDEX dim_branch_key_idx ON public.dim_branch USING btree (code, start_date);
CREATE INDEX dim_branch_loads_idx ON public.dim_branch_loads USING btree (effective_at);
CREATE INDEX dim_customer_key_idx ON public.dim_customer USING btree (tenant, code, valid_from);
CREATE INDEX dim_customer_loads_idx ON public.dim_customer_loads USING btree (effective_at);
CREATE INDEX dim_customer_rejects_idx ON public.dim_customer_rejects USING btree (scd_load_id);
CREATE INDEX dim_supplier_key_idx ON public.dim_supplier USING btree (tenant, code, valid_from, "position");
CREATE INDEX dim_supplier_loads_idx ON public.dim_supplier_loads USING btree (is_snapshot, effective_at);
CREATE INDEX dim_supplier_rejects_idx ON public.dim_supplier_rejects USING btree (scd_load_id);
