<tileset name="ramps" tilewidth="16" tileheight="32" tilecount="1">
 <tile id="0"><objectgroup><object id="1" x="0" y="32"><polygon points="0,0 16,0 16,-8"/></object></objectgroup></tile>
</tileset>
