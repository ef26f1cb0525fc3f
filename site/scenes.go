package site

import (
	"fmt"

	"github.com/pipebook/pipebook/render/scene"
)

// scene lays out the diagram of a system.
func (b *builder) scene(system string) (*scene.Scene, error) {
	file := b.content.Scenes[system]
	if file == nil {
		return nil, fmt.Errorf("the system %s has no scene: add content/scenes/%[1]s.yaml", system)
	}
	return memo(b, "scene", file.Node.File, func() (*scene.Scene, error) { return scene.Layout(file) })
}

// sceneURL adds the JSON of a system's scene to the site.
func (b *builder) sceneURL(system string) (string, error) {
	laidOut, err := b.scene(system)
	if err != nil {
		return "", err
	}
	data, err := memo(b, "scene JSON", b.content.Scenes[system].Node.File, laidOut.JSON)
	if err != nil {
		return "", err
	}
	return b.addAsset("scene-"+system+".json", data), nil
}
