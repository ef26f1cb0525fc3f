package trace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Decode reads a whole trace.
func Decode(data []byte) (*Trace, error) {
	first, rest, _ := bytes.Cut(data, []byte("\n"))
	t := &Trace{byName: map[variableName]*Variable{}}
	if err := json.Unmarshal(first, &t.Header); err != nil || t.Format != Format {
		return nil, errors.New("line 1: this is not a pipebook trace")
	}
	if t.Version < 1 || t.Version > Version {
		return nil, fmt.Errorf("line 1: the trace has version %d, and this pipebook reads up to %d; update pipebook", t.Version, Version)
	}
	d := &decoder{Trace: t, texts: []string{""}, places: []Place{{}}, steps: [][2]string{{}}, fates: map[delivery]int{}}
	number := 1
	for line := range bytes.Lines(rest) {
		number++
		if err := d.line(line); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if !d.ended {
		return nil, fmt.Errorf("line %d: the trace has no end record, so a part is missing", number)
	}
	slices.SortStableFunc(t.Fates, func(a, b Fate) int { return cmp.Compare(a.Event, b.Event) })
	return t, nil
}

type delivery struct {
	event  int
	target string
}

type decoder struct {
	*Trace
	texts  []string
	places []Place
	steps  [][2]string
	fates  map[delivery]int
	ended  bool
	// fields is what remains of the current record, and err the first thing wrong with it.
	fields []any
	buffer []any
	err    error
}

func (d *decoder) line(line []byte) error {
	if len(bytes.TrimSpace(line)) == 0 {
		return nil
	}
	if !d.scanNumbers(line) {
		d.buffer = d.buffer[:0]
		clear(d.buffer[:cap(d.buffer)])
		if err := json.Unmarshal(line, &d.buffer); err != nil {
			return fmt.Errorf("a record must be a JSON array: %w", err)
		}
	}
	d.fields = d.buffer
	d.record(d.word())
	return d.err
}

// scanNumbers reads a record that holds only whole numbers, as nearly all do, many times faster than encoding/json.
func (d *decoder) scanNumbers(line []byte) bool {
	if len(line) < 6 || line[0] != '[' || line[1] != '"' || line[2] == '\\' || line[3] != '"' {
		return false
	}
	d.buffer = append(d.buffer[:0], string(line[2:3]))
	rest := line[4:]
	for len(rest) > 0 && rest[0] == ',' {
		end := bytes.IndexAny(rest[1:], ",]") + 1
		if end == 0 {
			return false
		}
		number, err := strconv.Atoi(string(rest[1:end]))
		if err != nil {
			return false
		}
		d.buffer, rest = append(d.buffer, number), rest[end:]
	}
	return string(rest) == "]\n"
}

func (d *decoder) record(kind string) {
	switch kind {
	case "T":
		d.texts = append(d.texts, d.word())
	case "P":
		d.places = append(d.places, Place{d.word(), d.count()})
	case "S":
		d.steps = append(d.steps, [2]string{d.word(), d.word()})
	case "V":
		v := &Variable{Class: Class(d.word()), Key: d.word(), Place: entry(d, d.places), Label: d.word()}
		d.Variables = append(d.Variables, v)
		d.byName[variableName{v.Class, v.Key, v.Place}] = v
	case "t":
		d.End += Millis(d.count())
	case "m":
		step := entry(d, d.steps)
		m := Move{Step: step[0], Token: step[1], From: entry(d, d.places), To: entry(d, d.places), Start: d.End}
		m.Due = m.Start + Millis(d.count())
		m.End, m.Subject = m.Due, d.subject()
		d.Moves = append(d.Moves, m)
	case "x":
		if number := d.reference(1, len(d.Moves)); d.err == nil {
			d.Moves[number-1].End, d.Moves[number-1].Cut = d.End, entry(d, d.texts)
		}
	case "c":
		d.Copies = append(d.Copies, Copy{d.End, d.count(), d.count(), d.count(), entry(d, d.texts)})
	case "+", "=":
		for len(d.fields) > 0 && d.err == nil {
			d.change(kind == "+")
		}
	case "n":
		d.Notes = append(d.Notes, Note{At: d.End, Level: Level(d.count()), Text: entry(d, d.texts),
			Place: entry(d, d.places), Subject: d.subject(), Mark: Mark(entry(d, d.texts))})
	case "f":
		d.fate(Fate{At: d.End, Since: d.End, Event: d.count(), Fate: entry(d, d.texts), Sentence: entry(d, d.texts),
			Duplicates: d.count(), Target: entry(d, d.texts)})
	case "e":
		d.ended, d.Settled, d.Truncated = true, d.count() != 0, d.count() != 0
	}
}

func (d *decoder) change(relative bool) {
	number := d.reference(1, len(d.Variables))
	if d.err != nil {
		return
	}
	v := d.Variables[number-1]
	value := d.value()
	if relative && len(v.Points) > 0 {
		value.Number += v.Points[len(v.Points)-1].Value.Number
	}
	v.Points = append(v.Points, Point{d.End, value})
}

func (d *decoder) fate(f Fate) {
	index, known := d.fates[delivery{f.Event, f.Target}]
	if known {
		if d.Fates[index].Fate == f.Fate {
			f.Since = d.Fates[index].Since
		}
		d.Fates[index] = f
		return
	}
	d.fates[delivery{f.Event, f.Target}] = len(d.Fates)
	d.Fates = append(d.Fates, f)
}

func (d *decoder) subject() Subject { return Subject{d.count(), d.count(), d.count()} }

func (d *decoder) value() Value {
	if len(d.fields) == 0 {
		return Value{}
	}
	field := d.fields[0]
	d.fields = d.fields[1:]
	switch field := field.(type) {
	case int:
		return Value{Number: float64(field)}
	case float64:
		return Value{Number: field}
	case string:
		return Value{Kind: Words, Text: field}
	}
	return Value{Kind: Null}
}

func (d *decoder) word() string {
	value := d.value()
	if value.Kind != Words {
		d.fail("a field that must be a string is not")
	}
	return value.Text
}

// maxCount is above every time and number in a run, and too small for a million of them to overflow.
const maxCount = 1 << 42

func (d *decoder) count() int { return d.reference(0, maxCount) }

func (d *decoder) reference(least, most int) int {
	value := d.value()
	if !isWhole(value) || value.Number < float64(least) || value.Number > float64(most) {
		d.fail("a field is not a whole number in range, or names something that is not defined")
		return 0
	}
	return int(value.Number)
}

func (d *decoder) fail(cause string) {
	if d.err == nil {
		d.err = errors.New(cause)
	}
}

func entry[T any](d *decoder, table []T) T { return table[d.reference(0, len(table)-1)] }
