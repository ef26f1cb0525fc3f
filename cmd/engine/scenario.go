//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/pipebook/pipebook/sim/scenario"
)

// These read JavaScript objects with the keys of a scenario's JSON. encoding/json would be a tenth of the download.

func readScenario(v js.Value) scenario.Scenario {
	s := scenario.Scenario{
		ID: text(v, "id"), Title: text(v, "title"), System: text(v, "system"), Preset: text(v, "preset"),
		Seed: uint64(v.Get("seed").Float()), Duration: text(v, "duration"), Drain: text(v, "drain"),
		Settings: texts(v, "settings"),
	}
	if actions := v.Get("actions"); actions.Truthy() {
		for i := range actions.Length() {
			s.Actions = append(s.Actions, readAction(actions.Index(i)))
		}
	}
	return s
}

func readAction(v js.Value) scenario.Action {
	return scenario.Action{At: text(v, "at"), Do: text(v, "do"), Set: texts(v, "set")}
}

func text(object js.Value, key string) string {
	if field := object.Get(key); field.Truthy() {
		return field.String()
	}
	return ""
}

func texts(object js.Value, key string) map[string]string {
	field := object.Get(key)
	if !field.Truthy() {
		return nil
	}
	found := map[string]string{}
	keys := js.Global().Get("Object").Call("keys", field)
	for i := range keys.Length() {
		name := keys.Index(i).String()
		found[name] = text(field, name)
	}
	return found
}
