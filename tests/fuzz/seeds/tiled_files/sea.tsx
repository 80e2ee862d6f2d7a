<tileset name="sea" objectalignment="top"><tileoffset x="1"/><tile id="0" type="boat"><image width="4"/></tile></tileset>
