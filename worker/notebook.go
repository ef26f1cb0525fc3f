package worker

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"strconv"
	"strings"
)

const (
	maxNotes = 10_000
	// maxIDs bounds the tombstones, which are kept for ever so that no device revives a note.
	maxIDs = 200_000

	// A page of changes ends at pageNotes, or with the note that takes it past pageLength.
	pageNotes  = 200
	pageLength = 512 << 10

	// rememberedWrites is how many later edits may pass before a retried PUT is not recognised.
	// Past that, the client takes its own write for a conflict: it may repeat text, but loses none.
	rememberedWrites = 32
	digestLength     = 16
)

// A notebook is one reader's notes, seen from inside a transaction. Each change takes the next
// revision of the notebook, so "everything since revision N" is a range of an index.
type notebook struct {
	tx               Tx
	id               string
	rev, live, total int64
}

// A record is the stored state of one id. Its rev is 0 if the id is new.
type record struct {
	rev     int64
	deleted bool
	json    string
	writes  string // Digests of the latest PUTs, oldest first, each followed by a space.
}

func (r record) isLive() bool { return r.rev != 0 && !r.deleted }

func openNotebook(tx Tx) (*notebook, error) {
	row, err := tx.Values(firstRow, `SELECT id, rev, live, total FROM notebook`)
	if err != nil {
		return nil, err
	}
	if row == nil {
		return nil, errors.New("the notebook table is empty")
	}
	book := &notebook{tx: tx, id: row[0]}
	for i, field := range []*int64{&book.rev, &book.live, &book.total} {
		if *field, err = strconv.ParseInt(row[i+1], 10, 64); err != nil {
			return nil, err
		}
	}
	return book, nil
}

// changes lists a page of what changed after a revision.
func (b *notebook) changes(reader string, since int64) (reply, error) {
	last, notes := b.rev, []string{}
	if since < b.rev {
		var err error
		notes, err = b.tx.Values(pageLength, `SELECT json FROM notes WHERE rev > ? ORDER BY rev LIMIT ?`, since, int64(pageNotes))
		if err != nil {
			return reply{}, err
		}
		if last, err = revisionOf(notes[len(notes)-1]); err != nil {
			return reply{}, err
		}
	}
	name, err := encode(reader)
	return reply{http.StatusOK, `{"rev":` + decimal(last) + `,"more":` + strconv.FormatBool(last < b.rev) +
		`,"reader":` + name + `,"notebook":"` + b.id + `","annotations":[` + strings.Join(notes, ",") + `]}`}, err
}

// put stores a note unless someone changed it after baseRev. An id that the notebook has never
// seen is stored whatever its baseRev, since there is nothing to overwrite.
func (b *notebook) put(id string, body putBody) (reply, error) {
	current, err := b.find(id)
	if err != nil {
		return reply{}, err
	}
	fields, err := encode(body.content)
	if err != nil {
		return reply{}, err
	}
	if current.isLive() && current.json == noteJSON(id, current.rev, fields) {
		return reply{http.StatusOK, current.json}, nil
	}

	sum := sha256.Sum256([]byte(decimal(body.BaseRev) + fields + body.WriteID))
	digest := hex.EncodeToString(sum[:digestLength/2]) + " "
	if current.rev != 0 && current.rev != body.BaseRev {
		if strings.Contains(current.writes, digest) {
			// The client lost the first answer. Unless told, it would rescue a text that another
			// device has since seen, and changed or deleted on purpose.
			return reply{http.StatusConflict, strings.TrimSuffix(current.json, "}") + `,"applied":true}`}, nil
		}
		return reply{http.StatusConflict, current.json}, nil
	}

	if !current.isLive() && b.live >= maxNotes {
		return reply{}, refuse(http.StatusUnprocessableEntity, "an account holds at most %d notes: delete some first", maxNotes)
	}
	writes := current.writes + digest
	writes = writes[max(0, len(writes)-rememberedWrites*len(digest)):]
	return b.replace(id, current, record{rev: b.rev + 1, json: noteJSON(id, b.rev+1, fields), writes: writes})
}

// remove leaves a tombstone, even for an unknown id: the PUT that makes it may be on its way.
func (b *notebook) remove(id string, baseRev int64) (reply, error) {
	current, err := b.find(id)
	switch {
	case err != nil:
		return reply{}, err
	case current.deleted:
		return reply{http.StatusOK, current.json}, nil
	case current.rev != 0 && current.rev != baseRev:
		return reply{http.StatusConflict, current.json}, nil
	}
	tombstone := noteJSON(id, b.rev+1, `{"deleted":true}`)
	return b.replace(id, current, record{rev: b.rev + 1, deleted: true, json: tombstone, writes: current.writes})
}

func (b *notebook) find(id string) (record, error) {
	row, err := b.tx.Values(firstRow, `SELECT rev, deleted, json, writes FROM notes WHERE id = ?`, id)
	if err != nil || row == nil {
		return record{}, err
	}
	rev, err := strconv.ParseInt(row[0], 10, 64)
	return record{rev: rev, deleted: row[1] == "1", json: row[2], writes: row[3]}, err
}

func (b *notebook) replace(id string, old, next record) (reply, error) {
	total := b.total + count(old.rev == 0)
	if total > maxIDs {
		return reply{}, refuse(http.StatusUnprocessableEntity, "an account holds at most %d notes, deleted ones included", maxIDs)
	}
	_, err := b.tx.Values(firstRow, `INSERT OR REPLACE INTO notes (id, rev, deleted, json, writes) VALUES (?, ?, ?, ?, ?)`,
		id, next.rev, count(next.deleted), next.json, next.writes)
	if err != nil {
		return reply{}, err
	}
	_, err = b.tx.Values(firstRow, `UPDATE notebook SET rev = ?, live = ?, total = ?`,
		next.rev, b.live+count(next.isLive())-count(old.isLive()), total)
	return reply{http.StatusOK, next.json}, err
}

// noteJSON puts a UUID, which needs no escapes, and a revision before the fields of a JSON object.
func noteJSON(id string, rev int64, object string) string {
	return `{"id":"` + id + `","rev":` + decimal(rev) + `,` + object[1:]
}

// revisionOf reads the revision back from what noteJSON wrote.
func revisionOf(note string) (int64, error) {
	_, rest, _ := strings.Cut(note, `"rev":`)
	digits, _, _ := strings.Cut(rest, ",")
	return strconv.ParseInt(digits, 10, 64)
}

// decimal stands in for package fmt, which is slow in WebAssembly.
func decimal(number int64) string { return strconv.FormatInt(number, 10) }

func count(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
