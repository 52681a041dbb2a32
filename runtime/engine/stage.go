package engine

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
)

// A chunk goes to the driver when it has this many values or bytes. Two are in memory at a time.
const (
	chunkValues = 48 << 10
	chunkBytes  = 2 << 20
)

// A Stager sends rows to a work table by the driver's bulk path. One chunk is written
// in the background while the caller fills the next.
type Stager struct {
	ctx     context.Context
	session *Session
	table   Table
	writer  *Writer
	// rows is being filled, and spare is being sent.
	rows, spare [][]any
	filled      int
	sending     chan error
	// Sent, if set, is told how many rows have reached the database.
	Sent           func(rows int64)
	sent, inFlight int64
}

// Stage makes a work table, with the steps "stage" and "bulk" of a script, and returns its Stager.
// The first columns of the table are written by the Writer.
func (s *Session) Stage(ctx context.Context, script Script, name string, columns Columns, written int) (*Stager, error) {
	if err := s.Exec(ctx, script.Step("stage")); err != nil {
		return nil, err
	}
	table := Table{Name: name, Columns: columns, Statement: s.named(strings.Join(script.Step("bulk").Statements, ""))}
	return &Stager{ctx: ctx, session: s, table: table, writer: NewWriter(columns[:written], s.driver)}, nil
}

// Row starts a row, and returns its Writer and its values.
func (s *Stager) Row() (*Writer, []any) {
	if s.filled == len(s.rows) {
		s.rows = append(s.rows, make([]any, len(s.table.Columns)))
	}
	row := s.rows[s.filled]
	s.writer.Start(row)
	return s.writer, row
}

// Add ends the row.
func (s *Stager) Add() error {
	if s.filled++; s.filled*len(s.table.Columns) < chunkValues && s.writer.size < chunkBytes {
		return s.ctx.Err()
	}
	return s.send()
}

func (s *Stager) send() error {
	if err := s.wait(); err != nil || s.filled == 0 {
		return err
	}
	chunk, done := s.rows[:s.filled], make(chan error, 1)
	go func() { done <- s.session.driver.Bulk(s.ctx, s.session.Conn, s.table, chunk) }()
	s.sending, s.inFlight = done, int64(s.filled)
	s.rows, s.spare, s.filled, s.writer.size = s.spare, s.rows, 0, 0
	return nil
}

// Abandon returns when the connection is free. Defer it, for when Flush is not reached.
func (s *Stager) Abandon() {
	s.Sent = nil
	_ = s.wait() // the load is failing for another reason already
}

func (s *Stager) wait() error {
	if s.sending == nil {
		return nil
	}
	err := <-s.sending
	s.sending = nil
	if err != nil {
		return s.session.Failed("bulk", err)
	}
	if s.sent += s.inFlight; s.Sent != nil {
		s.Sent(s.sent)
	}
	return nil
}

// Flush sends the last rows.
func (s *Stager) Flush() error {
	if err := s.send(); err != nil {
		return err
	}
	return s.wait()
}

// InsertRows is the bulk path of engines whose fastest one is an INSERT of many rows.
// It repeats the last line of the table's statement, for about so many values at a time.
func InsertRows(ctx context.Context, conn *sql.Conn, table Table, rows [][]any, values int) (err error) {
	split := strings.LastIndexByte(table.Statement, '\n')
	head, tuple := table.Statement[:split], strings.TrimSuffix(table.Statement[split:], ";")
	var (
		insert   *sql.Stmt
		prepared int
		args     []any
	)
	closeInsert := func() {
		if insert != nil {
			err = errors.Join(err, insert.Close())
		}
	}
	defer closeInsert()
	for group := range slices.Chunk(rows, max(values/len(table.Columns), 1)) {
		if len(group) != prepared {
			closeInsert()
			prepared = len(group)
			if insert, err = conn.PrepareContext(ctx, head+strings.Repeat(tuple+",", prepared-1)+tuple); err != nil {
				return err
			}
		}
		args = args[:0]
		for _, row := range group {
			args = append(args, row...)
		}
		// Watching the context costs some drivers a goroutine for each statement. The caller checks it between chunks.
		if _, err = insert.ExecContext(context.WithoutCancel(ctx), args...); err != nil {
			return err
		}
	}
	return nil
}
