package engines

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	mssql "github.com/microsoft/go-mssqldb"
)

// H2 stands in for SQL Server and Oracle. The generated packages run on it unchanged, through a
// driver that takes the vendors' bulk calls and replaces the few forms that H2 lacks (see h2_forms.go).

const h2Jar = "/usr/share/java/h2.jar"

func onH2(dialect string) *Engine {
	return &Engine{
		Name: dialect + "-on-h2", Dialect: dialect, Emulated: true,
		missing: func() string {
			const hint = "install H2 2.1 and Java (apt-get install libh2-java default-jre-headless)"
			if _, err := os.Stat(h2Jar); err != nil {
				return hint
			}
			return inPath("java", hint)()
		},
		create: func(name string) (*Database, error) {
			s, err := h2Server()
			if err != nil {
				return nil, err
			}
			db := sql.OpenDB(h2Connector{h2DSN(s, name), dialect})
			db.SetMaxOpenConns(1) // a second connection would put the database back in PostgreSQL mode
			return &Database{DB: db, drop: func() error { return nil }}, nil
		},
	}
}

func h2DSN(s *server, name string) string {
	return fmt.Sprintf("postgres://sa:sa@127.0.0.1:%d/mem:%s?sslmode=disable&default_query_exec_mode=exec", s.port, name)
}

var h2Server = sync.OnceValues(func() (*server, error) {
	s, err := newServer("h2")
	if err != nil {
		return nil, err
	}
	s.signal, s.command = os.Kill, func() *exec.Cmd {
		return exec.Command("java", "-Dh2.bindAddress=127.0.0.1", "-Duser.timezone=UTC", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", h2Jar,
			"org.h2.tools.Server", "-pg", "-pgPort", strconv.Itoa(s.port), "-baseDir", s.dir, "-ifNotExists")
	}
	s.admin = sql.OpenDB(h2Connector{h2DSN(s, "admin"), "oracle"})
	return s, s.start()
})

type h2Connector struct{ dsn, dialect string }

func (c h2Connector) Driver() driver.Driver { return stdlib.GetDefaultDriver() }

func (c h2Connector) Connect(ctx context.Context) (driver.Conn, error) {
	config, err := pgx.ParseConfig(c.dsn)
	if err != nil {
		return nil, err
	}
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return eagerConn{conn.(*net.TCPConn)}, nil
	}
	raw, err := stdlib.GetConnector(*config).Connect(ctx)
	if err != nil {
		return nil, err
	}
	conn := &h2Conn{raw.(*stdlib.Conn), c.dialect}
	_, err = conn.pgx.ExecContext(ctx, "SET MODE "+map[string]string{"oracle": "Oracle", "sqlserver": "MSSQLServer"}[c.dialect]+"; SET NON_KEYWORDS DAY, VALUE", nil)
	return conn, err
}

// An eagerConn acknowledges at once. H2 answers in several small packets and waits for each
// to be acknowledged, which would add 40 ms to every statement.
type eagerConn struct{ *net.TCPConn }

func (c eagerConn) Read(data []byte) (int, error) {
	const linuxQuickAck = 12
	if raw, err := c.SyscallConn(); err == nil && runtime.GOOS == "linux" {
		_ = raw.Control(func(fd uintptr) { _ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, linuxQuickAck, 1) })
	}
	return c.TCPConn.Read(data)
}

type h2Conn struct {
	pgx     *stdlib.Conn
	dialect string
}

func (c *h2Conn) Close() error { return c.pgx.Close() }

// CheckNamedValue lets Oracle's arrays through.
func (c *h2Conn) CheckNamedValue(value *driver.NamedValue) error {
	if t, ok := value.Value.(time.Time); ok {
		value.Value = strings.TrimSuffix(t.Format("2006-01-02 15:04:05.999999"), " 00:00:00")
	}
	if truth, ok := value.Value.(bool); ok {
		value.Value = map[bool]int64{true: 1}[truth]
	}
	return nil
}

// BeginTx is called only for Oracle, whose scripts then begin and commit by themselves.
func (c *h2Conn) BeginTx(context.Context, driver.TxOptions) (driver.Tx, error) { return c.Begin() }

func (c *h2Conn) Begin() (driver.Tx, error) { return h2Tx{}, nil }

type h2Tx struct{}

func (h2Tx) Commit() error   { return nil }
func (h2Tx) Rollback() error { return nil }

func (c *h2Conn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	query = forH2(c.dialect, query)
	// A query that H2 cannot prepare breaks the connection, unless it is sent as a plain statement.
	if len(args) == 0 {
		if _, err := c.pgx.ExecContext(ctx, "EXPLAIN "+query, nil); err != nil {
			return nil, err
		}
	}
	return c.pgx.QueryContext(ctx, query, args)
}

func (c *h2Conn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	query = forH2(c.dialect, query)
	if len(args) > 0 {
		if first, isArray := args[0].Value.([]string); isArray {
			return driver.RowsAffected(len(first)), c.execArrays(ctx, query, args, len(first))
		}
	}
	result, err := c.pgx.ExecContext(ctx, query, args)
	if err != nil && strings.Contains(err.Error(), "already exists") {
		err = errors.Join(err, mssql.Error{Number: 2714, Message: "ORA-00955"})
	}
	return result, err
}

func (c *h2Conn) execArrays(ctx context.Context, query string, arrays []driver.NamedValue, rows int) error {
	for i := range rows {
		args := make([]driver.NamedValue, len(arrays))
		for j, array := range arrays {
			if args[j].Ordinal = j + 1; array.Value.([]string)[i] != "" {
				args[j].Value = array.Value.([]string)[i]
			}
		}
		if _, err := c.pgx.ExecContext(ctx, query, args); err != nil {
			return err
		}
	}
	return nil
}

// Prepare is called only for the statement of mssql.CopyIn.
func (c *h2Conn) Prepare(query string) (driver.Stmt, error) {
	var bulk struct {
		TableName   string
		ColumnsName []string
	}
	if err := json.Unmarshal([]byte(strings.TrimPrefix(query, "INSERTBULK ")), &bulk); err != nil {
		return nil, fmt.Errorf("not a bulk copy: %w", err)
	}
	var parameters []string
	for i := range bulk.ColumnsName {
		parameters = append(parameters, fmt.Sprint("$", i+1))
	}
	return h2Copy{c, fmt.Sprintf("INSERT INTO %s VALUES (%s)", bulk.TableName, strings.Join(parameters, ", "))}, nil
}

type h2Copy struct {
	conn   *h2Conn
	insert string
}

func (h2Copy) Close() error  { return nil }
func (h2Copy) NumInput() int { return -1 }

func (h2Copy) Query([]driver.Value) (driver.Rows, error) { return nil, errors.ErrUnsupported }

func (c h2Copy) Exec(values []driver.Value) (driver.Result, error) {
	if len(values) == 0 {
		return driver.ResultNoRows, nil
	}
	args := make([]driver.NamedValue, len(values))
	for i, value := range values {
		args[i] = driver.NamedValue{Ordinal: i + 1, Value: value}
	}
	return c.conn.pgx.ExecContext(context.Background(), c.insert, args)
}
